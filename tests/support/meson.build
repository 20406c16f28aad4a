test_support_sources += files(
  'canvas.c',
  'objects.c',
)

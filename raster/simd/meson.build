raster_sources += files(
  'compress.c',
)

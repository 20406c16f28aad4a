d3d9_sources += files(
  'buffer.c',
  'dirty.c',
  'lock.c',
  'resource.c',
  'rules.c',
  'share.c',
  'surface_methods.c',
  'texture.c',
  'texture_methods.c',
)

raster_sources += files(
  'builder.c',
  'emit.c',
  'flow.c',
  'graph.c',
  'link.c',
  'native.c',
  'listing.c',
  'prologue.c',
  'registers.c',
  'x86.c',
)
raster_kernels += files('accumulate.c', 'execute.c')

raster_sources += files(
  'builder.c',
  'emit.c',
  'flow.c',
  'graph.c',
  'link.c',
  'listing.c',
  'native.c',
  'native_loop.c',
  'prologue.c',
  'registers.c',
  'x86.c',
)
raster_kernels += files('accumulate.c', 'execute.c')

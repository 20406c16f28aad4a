raster_sources += files(
  'builder.c',
  'emit.c',
  'flow.c',
  'graph.c',
  'link.c',
  'prologue.c',
  'registers.c',
)
raster_kernels += files('accumulate.c', 'execute.c')

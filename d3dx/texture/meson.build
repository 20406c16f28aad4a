d3dx_sources += files(
  'bands.c',
  'create.c',
  'fill.c',
  'filter.c',
  'level.c',
  'load.c',
  'nearest_format.c',
  'normal_map.c',
  'requirements.c',
  'save.c',
  'shape.c',
)

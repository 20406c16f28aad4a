d3dx_sources += files(
  'detour.c',
  'env_map.c',
  'helper.c',
  'line.c',
  'painter.c',
  'sprite.c',
  'to_surface.c',
)
subdir('font')

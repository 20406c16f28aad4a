d3dx_sources += files(
  'apply.c',
  'blocks.c',
  'effect.c',
  'link.c',
  'load.c',
  'numbers.c',
  'parameter.c',
  'pool.c',
  'reflect.c',
  'states.c',
  'technique.c',
  'values.c',
)

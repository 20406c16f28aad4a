common_sources += files(
  'arena.c',
  'array.c',
  'cpu.c',
  'env.c',
  'hash.c',
  'log.c',
  'maths.c',
  'pool.c',
  'services.c',
  'text.c',
  on_windows ? 'platform_windows.c' : 'platform_posix.c',
)

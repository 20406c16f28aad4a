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
common_sources += files('decimal.c', 'unicode.c', on_windows ? 'disk_windows.c' : 'disk_posix.c')

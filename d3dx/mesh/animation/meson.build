d3dx_sources += files(
  'advance.c',
  'controller.c',
  'events.c',
  'files.c',
  'keys.c',
  'playback.c',
  'sets.c',
)

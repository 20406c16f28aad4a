d3d9_sources += files(
  'diagnose.c',
  'draw.c',
  'images.c',
  'inspect.c',
  'patches.c',
  'probes.c',
  'programs.c',
  'report.c',
  'state.c',
  'steps.c',
  'verdicts.c',
  'vertices.c',
)

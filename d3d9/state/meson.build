d3d9_sources += files(
  'declaration.c',
  'layout.c',
  'lights.c',
  'slot.c',
  'snapshot.c',
  'state.c',
  'table.c',
  'translate.c',
)

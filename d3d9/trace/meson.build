d3d9_sources += files('arguments.c', 'names.c', 'trace.c')
d3d9_sources += custom_target('trace_tables',
  input: files(
    '../include/d3d9.h',
    '../include/d3d9caps.h',
    '../include/d3d9types/display.h',
    '../include/d3d9types/query.h',
    '../include/d3d9types/resource.h',
    '../include/d3d9types/state.h',
    '../include/d3d9types/vertex.h',
    '../include/soft9_base.h',
  ),
  output: 'trace_tables.c',
  command: [find_program('awk'), '-f', files('../../lib/interfaces.awk'), '-f', files('tables.awk'), '@INPUT@'],
  capture: true,
)

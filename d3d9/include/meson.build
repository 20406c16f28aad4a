# The headers that describe COM interfaces, from which the call macros are generated.
interface_headers += files(
  'd3d9.h',
  'soft9_base.h',
  'soft9_com.h',
)

# The headers that describe COM interfaces, from which the call macros are generated.
interface_headers += files(
  'd3dx9anim.h',
  'd3dx9core.h',
  'd3dx9effect.h',
  'd3dx9math.h',
  'd3dx9mesh.h',
  'd3dx9shader.h',
  'd3dx9xof.h',
)

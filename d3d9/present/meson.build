d3d9_sources += files('capture.c', 'frame.c', 'parameters.c', 'swap_chain.c', 'window.c')
if on_windows
  d3d9_sources += files('backend_gdi.c')
else
  d3d9_sources += files('backend_sdl.c', 'sdl.c')
  d3d9_deps += dependency('sdl2', include_type: 'system').partial_dependency(compile_args: true, includes: true)
endif

subdir('include')
subdir('common')
subdir('image')
subdir('texture')
subdir('math')
subdir('shader')
subdir('hlsl')
subdir('effect')
subdir('mesh')
subdir('draw')
subdir('compare')

# stb is compiled in. Its headers suit every target, so a cross build takes the build machine's.
stb_headers = dependency('stb', native: true).get_variable('includedir')
d3dx_deps += declare_dependency(compile_args: ['-isystem', stb_headers])

libdeflate = dependency('libdeflate', required: not on_windows)
if libdeflate.found()
  d3dx_deps += declare_dependency(dependencies: libdeflate, compile_args: '-DSOFT9_HAVE_LIBDEFLATE')
endif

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
stb_objects = static_library('stb', 'image/stb.c',
  # On damaged files its arithmetic overflows, and relies on wrapping. Past the end of a scan it also shifts a zero by
  # more than 31 bits, which no check of the file can foresee and which is zero on every CPU.
  c_args: ['-isystem', stb_headers, '-fwrapv', '-fno-sanitize=shift'],
  include_directories: include_directories('..'),
  gnu_symbol_visibility: 'hidden',
  pic: true,
).extract_all_objects(recursive: false)

libdeflate = dependency('libdeflate', required: not on_windows)
if libdeflate.found()
  d3dx_deps += declare_dependency(dependencies: libdeflate, compile_args: '-DSOFT9_HAVE_LIBDEFLATE')
endif

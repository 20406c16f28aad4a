# These tests only compile, so a sanitizer build leaves their suite out.
header_flags = []
foreach folder : ['d3d9/include', 'd3dx/include']
  header_flags += '-I' + meson.project_source_root() / folder
endforeach
header_flags += '-I' + meson.project_build_root() / 'lib'
native_flag = '-I' + meson.project_source_root() / 'd3d9/include/native'

test('standards', find_program('standards.sh'), args: [header_flags, native_flag], suite: 'headers', timeout: 300)
test('abi', find_program('abi.sh'), args: header_flags, suite: 'headers', timeout: 300)

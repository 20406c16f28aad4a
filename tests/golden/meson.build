# The program needs no test library, so that it also builds for Windows.
golden = executable('golden',
  'fixed_function.c', 'geometry.c', 'main.c', 'props.c', 'random.c', 'random_geometry.c', 'random_shaders.c',
  'random_states.c', 'random_thicket.c', 'shaders.c', 'studio.c', 'targets.c', 'textures.c',
  link_with: parts['common'],
  dependencies: [internal_dep, soft9_d3d9_dep, soft9_d3dx9_dep],
  build_by_default: false,
)
if cmocka.found()
  test('golden', find_program('check.sh'), args: golden, suite: 'golden', timeout: 600)
endif

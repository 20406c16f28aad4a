lessons = {}
if on_windows
  subdir_done()
endif

sample_deps = [soft9_d3d9_dep, soft9_d3dx9_dep, cc.find_library('m')]
sample_main = static_library('sample', 'common/sample.c', 'common/scene.c',
  c_args: [
    '-DSAMPLE_SOURCE_FOLDER="@0@"'.format(meson.current_source_dir()),
    '-DSAMPLE_BUILD_FOLDER="@0@"'.format(meson.current_build_dir()),
  ],
  dependencies: [sample_deps, dependency('sdl2', include_type: 'system')],
)

foreach name : [
  '01_triangle',
  '02_textures',
  '03_pools',
  '04_lighting',
  '05_multitexture',
  '06_render_to_texture',
  '07_stencil',
  '08_shaders',
  '09_effects',
  '10_skinned_mesh',
]
  lessons += {name: executable(name, name + '.c', link_with: sample_main, dependencies: sample_deps)}
endforeach

executable('demo', 'demo/art.c', 'demo/main.c', 'demo/shapes.c', link_with: sample_main, dependencies: sample_deps)

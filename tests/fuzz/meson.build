# Each target is a libFuzzer program, or else a test that tries a fixed series of mutations.
fuzz_driver = static_library('fuzz_driver', 'fuzz.c', 'images.c', '../api/texture/files.c',
  get_option('libfuzzer') ? 'libfuzzer.c' : 'mutate.c',
  dependencies: internal_dep,
)
image_targets = ['bmp', 'dds', 'hdr', 'jpeg', 'pfm', 'png', 'ppm', 'tga']
foreach name : ['assembly', 'bytecode', 'device', 'effect', 'hlsl', 'xfile'] + image_targets
  program = executable('fuzz_' + name, 'targets' / name + '.c',
    link_whole: fuzz_driver,
    link_args: get_option('libfuzzer') ? '-fsanitize=fuzzer' : [],
    dependencies: [internal_dep, soft9_d3d9_dep, soft9_d3dx9_dep],
  )
  test('fuzz_' + name, program, suite: 'fuzz', timeout: 300)
endforeach

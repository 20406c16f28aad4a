cmocka = dependency('cmocka', required: get_option('tests'))
subdir('golden')
if not cmocka.found()
  subdir_done()
endif

# Each maps a program's name to its sources. API tests and benchmarks see only the shared libraries.
api_tests = {}
unit_tests = {}
benches = {}
test_support_sources = []
subdir('support')
subdir('api')
subdir('unit')
subdir('bench')
subdir('headers')

test_deps = [cmocka, internal_dep]
support = static_library('support', test_support_sources, dependencies: test_deps)
api_deps = [test_deps, soft9_d3d9_dep, soft9_d3dx9_dep]

foreach name, sources : api_tests
  test(name, executable('api_' + name, sources, link_with: support, dependencies: api_deps), suite: 'api', timeout: 300)
endforeach
foreach name, sources : unit_tests
  program = executable('unit_' + name, sources, link_with: support, dependencies: [test_deps, soft9_internals_dep])
  test(name, program, suite: 'unit', timeout: 300)
endforeach
foreach name, sources : benches
  benchmark(name, executable('bench_' + name, sources, link_with: support, dependencies: api_deps), timeout: 600)
endforeach

if not meson.is_cross_build()
  subdir('tools')
  subdir('inspector')
  subdir('window')
endif
subdir('fuzz')
subdir('robustness')

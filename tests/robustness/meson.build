# These programs run the same workloads under strain.
workloads = static_library('workloads', 'workloads.c', 'workloads_device.c', 'workloads_d3dx.c',
  'workloads_mesh.c', '../../raster/base/hash.c',
  dependencies: test_deps,
)

test('threads', executable('robust_threads', 'threads.c', link_with: workloads, dependencies: api_deps),
  suite: 'robustness', env: {'SOFT9_THREADS': '3'}, timeout: 300)

fork = executable('robust_fork', 'fork.c', link_with: workloads, dependencies: api_deps)
test('fork', fork, suite: 'robustness', env: {'SOFT9_THREADS': '3'}, timeout: 300)
test('fork_inspected', fork, suite: 'robustness', timeout: 300,
  env: {'SOFT9_THREADS': '3', 'SOFT9_INSPECT': meson.current_build_dir() / 'fork.recording'})

# Turkish has a decimal comma, and an I whose lower case is not i.
locale_env = {}
locale_files = []
localedef = find_program('localedef', required: false)
if localedef.found() and import('fs').exists('/usr/share/i18n/locales/tr_TR')
  locale_files = custom_target('turkish', output: 'turkish_test', build_by_default: true,
    command: [localedef, '-i', 'tr_TR', '-f', 'ISO-8859-9', '@OUTPUT@'])
  locale_env = {'LOCPATH': meson.current_build_dir()}
endif
test('environment', executable('robust_environment', 'environment.c', link_with: workloads, dependencies: api_deps),
  suite: 'robustness', env: locale_env, depends: locale_files, timeout: 300)

if not cc.has_link_argument('-Wl,--wrap=malloc') or not cc.has_function('mmap64')
  subdir_done()
endif

# The two libraries once more, linked so that their allocations and threads go through heap.c.
wraps = []
foreach function : ['malloc', 'calloc', 'realloc', 'posix_memalign', 'strdup', 'free', 'mmap64', 'munmap',
                    'pthread_create', 'pthread_join']
  wraps += '-Wl,--wrap=' + function
endforeach
watched = [shared_library('heap', 'heap.c', link_args: wraps, dependencies: internal_dep)]
foreach name, library : libraries
  watched += shared_library('watched_' + name,
    link_whole: library['part'],
    link_with: [library['below'], watched[0]],
    link_args: wraps,
    dependencies: [system_deps, library['deps']],
  )
endforeach
foreach name : ['running_out', 'soak']
  test(name, executable('robust_' + name, name + '.c', link_with: [workloads, watched], dependencies: test_deps),
    suite: ['robustness', 'slow'], env: {'SOFT9_THREADS': '3'}, timeout: 600)
endforeach

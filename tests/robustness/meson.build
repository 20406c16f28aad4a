# These programs run the same workloads under strain. Two of them watch every allocation, so all link the libraries'
# code statically.
workloads = static_library('workloads', 'workloads.c', 'workloads_device.c', 'workloads_d3dx.c', dependencies: test_deps)
settings = {'link_with': [workloads, support], 'dependencies': [test_deps, soft9_internals_dep]}

test('threads', executable('robust_threads', 'threads.c', kwargs: settings),
  suite: 'robustness', env: {'SOFT9_THREADS': '3'}, timeout: 300)

# Turkish has a decimal comma, and an I whose lower case is not i.
locale_env = {}
locale_files = []
localedef = find_program('localedef', required: false)
if localedef.found() and import('fs').exists('/usr/share/i18n/locales/tr_TR')
  locale_files = custom_target('turkish', output: 'turkish_test', build_by_default: true,
    command: [localedef, '-i', 'tr_TR', '-f', 'ISO-8859-9', '@OUTPUT@'])
  locale_env = {'LOCPATH': meson.current_build_dir()}
endif
test('environment', executable('robust_environment', 'environment.c', kwargs: settings),
  suite: 'robustness', env: locale_env, depends: locale_files, timeout: 300)

if cc.has_link_argument('-Wl,--wrap=malloc') and cc.has_function('mmap64')
  wraps = []
  foreach function : ['malloc', 'calloc', 'realloc', 'posix_memalign', 'strdup', 'free', 'mmap64', 'munmap',
                      'pthread_create', 'pthread_join']
    wraps += '-Wl,--wrap=' + function
  endforeach
  foreach name : ['running_out', 'soak']
    test(name, executable('robust_' + name, name + '.c', 'heap.c', link_args: wraps, kwargs: settings),
      suite: 'robustness', env: {'SOFT9_THREADS': '3'}, timeout: 600)
  endforeach
endif

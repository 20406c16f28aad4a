sdl = dependency('sdl2', include_type: 'system')
benchmark('present', executable('bench_present', 'bench.c', dependencies: [api_deps, sdl]), env: {'SOFT9_THREADS': '1'})

xvfb_run = find_program('xvfb-run', required: false)
x11 = dependency('x11', required: false)
if xvfb_run.found() and x11.found()
  program = executable('window', 'window.c', dependencies: [api_deps, x11, sdl])
  test('window', xvfb_run,
    args: ['--auto-servernum', '--server-args=-screen 0 1024x768x24 -noreset', program],
    # The system's OpenGL and Vulkan drivers leak.
    env: {'LSAN_OPTIONS': 'detect_leaks=0'},
    suite: 'programs',
    timeout: 300,
  )
endif

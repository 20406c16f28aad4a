d3d9_sources += files('adapter.c', 'caps.c', 'formats.c', 'modes.c', 'perf.c')

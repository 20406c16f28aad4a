d3dx_sources += files('compare.c')

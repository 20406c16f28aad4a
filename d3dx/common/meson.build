d3dx_sources += files('buffer.c', 'object.c', 'version.c')

d3dx_sources += files('buffer.c', 'object.c', 'version.c')
d3dx_sources += files('file.c')

d3d9_sources += files('call.c', 'census.c', 'object.c', 'private_data.c')

d3d9_sources += files('call.c', 'object.c', 'private_data.c')

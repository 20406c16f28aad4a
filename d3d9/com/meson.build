d3d9_sources += files('call.c', 'census.c', 'log_callback.c', 'object.c', 'private_data.c')

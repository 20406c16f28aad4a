raster_sources += files('decoded.c', 'texture.c')
raster_kernels += files('filter.c', 'footprint.c', 'sampler.c', 'witness.c')

raster_sources += files('merge.c')
raster_kernels += files('blend.c', 'coverage.c', 'depth.c', 'horizon.c', 'interpolate.c', 'planes.c', 'resolve.c', 'shade.c', 'tile.c', 'visibility.c')

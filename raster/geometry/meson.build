raster_sources += files('bin.c', 'chunk.c')
raster_kernels += files('clip.c', 'fetch.c', 'piece.c', 'setup.c', 'shapes.c', 'vertex.c')

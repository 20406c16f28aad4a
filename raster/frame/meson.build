raster_sources += files('access.c', 'buffer.c', 'counter.c', 'pass.c', 'queue.c', 'raster.c', 'record.c', 'transfer.c')
raster_sources += files('explain.c')

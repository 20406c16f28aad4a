common_sources += files('blocks.c', 'convert.c', 'png_write.c', 'stretch.c', 'table.c', 'values.c')
common_kernels += files('block_kernels.c', 'pixel_kernels.c', 'scale_kernels.c')

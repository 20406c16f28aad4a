d3dx_sources += files(
  'bmp.c',
  'dds.c',
  'deflate.c',
  'hdr.c',
  'image.c',
  'jpeg.c',
  'netpbm.c',
  'png_read.c',
  'recipe.c',
  'resample.c',
  'taps.c',
  'tga.c',
  'transfer.c',
  'write.c',
)
d3dx_kernels += files('png_unfilter.c', 'resample_kernels.c')

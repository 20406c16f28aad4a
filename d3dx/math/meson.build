d3dx_sources += files(
  'camera.c',
  'harmonics.c',
  'harmonics_product.c',
  'harmonics_rotate.c',
  'matrix.c',
  'plane.c',
  'quaternion.c',
  'stack.c',
  'transform.c',
  'vector.c',
)
d3dx_kernels += files('kernels.c')

api_tests += {
  'render_blend': files('blend.c'),
  'render_clear': files('clear.c'),
  'render_coverage': files('coverage.c'),
  'render_depth': files('depth.c'),
  'render_exactness': files('exactness.c'),
  'render_multisample': files('multisample.c'),
  'render_sampling': files('sampling.c'),
  'render_sizes': files('sizes.c'),
  'render_streams': files('streams.c'),
  'render_texels': files('texels.c'),
}

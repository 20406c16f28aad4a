api_tests += {
  'hlsl_language': files('harness.c', 'language.c'),
  'hlsl_intrinsics': files('harness.c', 'intrinsics.c'),
  'hlsl_interface': files('harness.c', 'interface.c'),
  'hlsl_errors': files('errors.c', 'harness.c'),
  'hlsl_preprocessor': files('preprocessor.c'),
  'hlsl_random': files('harness.c', 'random.c', 'random_program.c'),
}

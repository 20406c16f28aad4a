api_tests += {
  'effect_accessors': files('accessors.c'),
  'effect_compiler': files('compiler.c'),
  'effect_constants': files('constants.c'),
  'effect_parameters': files('parameters.c'),
  'effect_passes': files('passes.c'),
  'effect_sources': files('sources.c'),
}

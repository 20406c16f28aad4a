d3dx_sources += files(
  'preprocess.c',
  'preprocess_api.c',
  'preprocess_condition.c',
  'preprocess_include.c',
  'preprocess_lexer.c',
  'preprocess_macro.c',
  'translation.c',
)

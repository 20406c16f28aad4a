d3dx_sources += files(
  'assembler.c',
  'assembly_syntax.c',
  'preprocess.c',
  'preprocess_api.c',
  'preprocess_condition.c',
  'preprocess_include.c',
  'preprocess_lexer.c',
  'preprocess_macro.c',
  'translation.c',
)

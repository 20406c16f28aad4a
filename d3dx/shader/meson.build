d3dx_sources += files(
  'assembler.c',
  'assembly_syntax.c',
  'disassembler.c',
  'preprocess.c',
  'preprocess_api.c',
  'preprocess_condition.c',
  'preprocess_include.c',
  'preprocess_lexer.c',
  'preprocess_macro.c',
  'translation.c',
)

# Constant tables, queries and the code that runs on the CPU.
d3dx_sources += files('constant_table.c', 'constants.c', 'preshader_read.c', 'preshader_run.c', 'queries.c')
d3dx_sources += files('texture_shader.c')

api_tests += {
  'state_blocks': files('blocks.c'),
  'state_declarations': files('declarations.c'),
  'state_process': files('process.c'),
  'state_queries': files('queries.c'),
  'state_values': files('values.c'),
}

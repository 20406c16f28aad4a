common_sources += files(
  'opcodes.c',
  'operand_rules.c',
  'portability_rules.c',
  'profiles.c',
  'reader.c',
  'validator.c',
  'writer.c',
)

unit_tests += {
  'format': files('format.c'),
  'program': files('program.c', 'program_runner.c'),
  'program_random': files('program_random.c', 'program_runner.c'),
}

unit_tests += {
  'format': files('format.c'),
}

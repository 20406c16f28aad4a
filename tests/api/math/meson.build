api_tests += {
  'math_arrays': files('arrays.c'),
  'math_geometry': files('geometry.c'),
  'math_harmonics': files('harmonics.c'),
}

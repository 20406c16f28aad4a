api_tests += {
  'sprite': files('sprite.c'),
  'line': files('line.c'),
  'render_to': files('render_to.c'),
  'font': files('font.c', 'block_font.c'),
  'text_mesh': files('text_mesh.c', 'block_font.c', '../mesh/kit.c'),
}

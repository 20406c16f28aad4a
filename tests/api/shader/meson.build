probe = files('probe.c')
api_tests += {
  'shader_assembly': [files('assembly.c'), probe],
  'shader_fixed_pixel': [files('fixed_pixel.c'), probe],
  'shader_fixed_vertex': [files('fixed_vertex.c'), probe],
  'shader_instructions': [files('instructions.c'), probe],
  'shader_linkage': [files('linkage.c'), probe],
  'shader_objects': [files('objects.c'), probe],
  'shader_random': [files('random.c'), probe],
}

api_tests += {
  'animation': files('animation.c', 'kit.c'),
  'hierarchy': files('hierarchy.c', 'kit.c'),
  'mesh': files('mesh.c', 'kit.c'),
  'mesh_files': files('files.c', 'kit.c'),
  'mesh_shapes': files('shapes.c', 'kit.c'),
  'mesh_topology': files('topology.c', 'kit.c'),
  'skin': files('skin.c', 'kit.c'),
  'xfile': files('xfile.c', 'kit.c'),
}

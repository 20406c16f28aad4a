benches += {
  'drawing': files('drawing.c'),
  'meshes': files('meshes.c', '../../api/mesh/kit.c'),
}

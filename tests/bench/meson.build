scene_sources = files('runner.c', 'scenes.c')
benches += {
  'frames': [files('frames.c'), scene_sources],
  'scaling': [files('scaling.c'), scene_sources],
  'hlsl': [files('hlsl.c'), scene_sources],
  'recording': files('recording.c'),
  'math': files('math.c'),
  'effects': files('effects.c'),
}
subdir('meshes')
benches += {
  'textures': files('textures/speed.c', 'textures/peer.c'),
  'texture_memory': files('textures/memory.c'),
}

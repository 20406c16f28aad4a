foreach name : [
  'adapter',
  'buffers',
  'copies',
  'create_texture',
  'extended',
  'faults',
  'lifetime',
  'locks',
  'reset',
  'swap_chain',
  'trace',
  'updates',
  'variables',
]
  api_tests += {'resource_' + name: files(name + '.c')}
endforeach

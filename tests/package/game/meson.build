project('game', 'c')
executable('game', 'game.c', dependencies: [dependency('soft9-d3d9'), dependency('soft9-d3dx9')])

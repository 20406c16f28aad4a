# These run the soft9 command and the samples as a user would.
test('tools', find_program('tools.sh'), args: [soft9_tool, lessons['01_triangle']], suite: 'programs', timeout: 300)

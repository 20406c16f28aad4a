# These run the soft9 command and the samples as a user would.
test('tools', find_program('tools.sh'), args: [soft9_tool, lessons['01_triangle']], suite: 'programs', timeout: 300)

lesson_test = find_program('lesson.sh')
foreach name, lesson : lessons
  picture = meson.project_source_root() / 'docs/images' / name + '.png'
  test(name, lesson_test, args: [soft9_tool, lesson, picture], suite: ['programs', 'lessons'], timeout: 300)
endforeach

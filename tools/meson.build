if on_windows
  subdir_done()
endif

tool_sources = files(
  'cli.c',
  'compile.c',
  'diff.c',
  'diff_report.c',
  'inspect.c',
  'main.c',
  'markup.c',
  'run.c',
  'texture.c',
)
soft9_tool = executable('soft9', tool_sources,
  # ccache's direct mode does not see the files of #embed, and -Xpreprocessor turns that mode off.
  c_args: ['-Xpreprocessor', '-DSOFT9_VERSION="@0@"'.format(meson.project_version())],
  link_with: parts['common'],
  dependencies: [internal_dep, soft9_d3d9_dep, soft9_d3dx9_dep],
  install: true,
  install_rpath: get_option('prefix') / get_option('libdir'),
)

inspector_frames = executable('inspector_frames', 'frames.c', link_with: support, dependencies: api_deps)
node = find_program('node', version: '>=26', required: false)
chromium = find_program('chromium', required: false)
if node.found() and chromium.found()
  test('inspector', node,
    args: [files('page.mjs'), soft9_tool, inspector_frames, chromium.full_path()],
    suite: 'tools',
    timeout: 300,
  )
endif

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

# The golden scenes are never presented, so all their draws are in the first frame, and no recording is written.
test('inspector_keeps_pixels', find_program('sh'),
  args: ['-c', '"$0" | diff - "$1"', golden, files('../golden/hashes.txt')],
  env: {'SOFT9_INSPECT': meson.current_build_dir() / 'recording', 'SOFT9_INSPECT_PIXEL': '41,37'},
  suite: 'tools',
  timeout: 600,
)

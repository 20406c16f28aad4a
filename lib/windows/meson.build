# The drop-in DLLs. They need only system DLLs, and export the API under its plain names.

dll_deps = [system_deps, cc.find_library('gdi32')]
# clang does not find the runtime library of Debian's mingw-w64 unaided.
libgcc = run_command(find_program('gcc'), '-print-libgcc-file-name', check: true).stdout().strip()
windows_link_args = ['-L' + import('fs').parent(libgcc), '-static']

foreach name, dll : {'d3d9': 'd3d9', 'd3dx9': 'd3dx9_43'}
  exports = custom_target(dll + '_exports',
    input: libraries[name]['part'],
    output: dll + '.def',
    command: [find_program('list_exports.sh'), find_program('nm'), '@INPUT@'],
    capture: true,
  )
  built += {name: shared_library(dll,
    name_prefix: '',
    link_whole: libraries[name]['part'],
    link_with: libraries[name]['below'],
    dependencies: [dll_deps, libraries[name]['deps']],
    link_args: windows_link_args + ['-Wl,--kill-at', '-Wl,--gc-sections'],
    vs_module_defs: exports,
    install: true,
  )}
endforeach

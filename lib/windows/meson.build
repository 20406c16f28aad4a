# The drop-in DLLs. They need only system DLLs, and export the API under its plain names.

dll_deps = [system_deps, cc.find_library('gdi32')]
# clang does not find the runtime library of Debian's mingw-w64 unaided.
libgcc = run_command(find_program('gcc'), '-print-libgcc-file-name', check: true).stdout().strip()
dll_link_args = ['-L' + import('fs').parent(libgcc), '-static', '-Wl,--kill-at', '-Wl,--gc-sections']

dlls = {}
foreach name, dll : {
  'd3d9': {'part': 'd3d9', 'below': [parts['raster'], parts['common']], 'deps': d3d9_deps},
  'd3dx9_43': {'part': 'd3dx', 'below': [parts['common']], 'deps': d3dx_deps},
}
  exports = custom_target(name + '_exports',
    input: parts[dll['part']],
    output: name + '.def',
    command: [find_program('list_exports.sh'), find_program('nm'), '@INPUT@'],
    capture: true,
  )
  dlls += {name: shared_library(name,
    name_prefix: '',
    link_whole: parts[dll['part']],
    link_with: dll['below'],
    dependencies: [dll_deps, dll['deps']],
    link_args: dll_link_args,
    vs_module_defs: exports,
    install: true,
  )}
endforeach
libd3d9 = dlls['d3d9']
libd3dx9 = dlls['d3dx9_43']

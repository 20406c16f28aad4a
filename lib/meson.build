# Turns the source lists into the two libraries and their pkg-config files.

call_macros = custom_target('call_macros',
  input: interface_headers,
  output: 'soft9_calls.h',
  command: [find_program('awk'), '-f', files('interfaces.awk'), '-f', files('call_macros.awk'), '@INPUT@'],
  capture: true,
  install: true,
  install_dir: get_option('includedir') / 'soft9',
)
foreach folder : ['../d3d9/include', '../d3dx/include']
  install_subdir(folder,
    install_dir: get_option('includedir') / 'soft9',
    strip_directory: true,
    exclude_files: 'meson.build',
    exclude_directories: 'native',
  )
endforeach

made_headers = [call_macros]
public_folders = ['lib', 'd3d9/include', 'd3dx/include']
if not on_windows
  public_folders += 'd3d9/include/native'
  windows_h = files('../d3d9/include/native/windows.h')
  install_headers(windows_h, '../d3d9/include/native/strsafe.h', subdir: 'soft9')
  # Generated, since some file systems cannot check out two names that differ only in case.
  made_headers += import('fs').copyfile(windows_h[0], 'Windows.h',
    install: true,
    install_dir: get_option('includedir') / 'soft9',
  )
endif

public_includes = []
foreach folder : public_folders
  public_includes += include_directories('..' / folder)
endforeach
headers_dep = declare_dependency(include_directories: public_includes, sources: made_headers)

system_deps = []
if on_windows
  system_deps += [cc.find_library('uuid'), cc.find_library('z', static: true)]
else
  system_deps += [dependency('threads'), dependency('zlib'), cc.find_library('m'), cc.find_library('dl', required: false)]
endif
internal_dep = declare_dependency(include_directories: include_directories('..'), dependencies: [headers_dep, system_deps])

cpu_levels = {'baseline': []}
if on_x86
  avx2_flags = ['-mavx2', '-mf16c', '-mbmi', '-mbmi2', '-mpopcnt']
  cpu_levels += {'avx2': avx2_flags}
  if get_option('avx512')
    cpu_levels += {'avx512': avx2_flags + ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl']}
  endif
endif

# A game's debug build would be unplayable over a renderer that is not optimised.
part_options = meson.is_subproject() and get_option('optimization') == '0' ? ['optimization=2'] : []
# At a plain -Og, GCC refuses to inline the steps that kernels pass by pointer.
if get_option('optimization') == 'g' and get_option('b_sanitize') == 'none'
  part_options = ['optimization=1']
endif

# A part is one static library: its plain sources, and its kernels at every CPU level.
parts = {}
foreach name, part : {
  'common': {'sources': common_sources, 'kernels': common_kernels, 'deps': []},
  'raster': {'sources': raster_sources, 'kernels': raster_kernels, 'deps': []},
  'd3d9': {'sources': d3d9_sources, 'kernels': [], 'deps': d3d9_deps},
  'd3dx': {'sources': d3dx_sources, 'kernels': d3dx_kernels, 'deps': d3dx_deps, 'objects': stb_objects},
}
  settings = {
    'dependencies': [internal_dep, part['deps']],
    'gnu_symbol_visibility': 'hidden',
    'pic': true,
    'override_options': part_options,
  }
  kernels = []
  if part['kernels'].length() > 0
    foreach level, flags : cpu_levels
      kernels += static_library(f'@name@_@level@', part['kernels'],
        c_args: flags + ['-fno-jump-tables', '-DSIMD_LEVEL=' + level, '-DSIMD_LEVEL_' + level.to_upper()],
        kwargs: settings,
      ).extract_all_objects(recursive: false)
    endforeach
  endif
  parts += {name: static_library(name + '_part', part['sources'], objects: [kernels, part.get('objects', [])], kwargs: settings)}
endforeach

# A library exports the API functions of one part, and takes what it needs from those below.
libraries = {
  'd3d9': {'part': parts['d3d9'], 'below': [parts['raster'], parts['common']], 'deps': d3d9_deps},
  'd3dx9': {'part': parts['d3dx'], 'below': [parts['common']], 'deps': d3dx_deps},
}
built = {}

if on_windows
  subdir('windows')
else
  # Worker threads outlive a dlclose, so the code that they run must too.
  link_args = cc.get_supported_link_arguments('-Wl,-z,nodelete', '-Wl,-Bsymbolic-functions', '-Wl,--gc-sections')
  foreach name, library : libraries
    settings = {'dependencies': [system_deps, library['deps']], 'install': true}
    if get_option('default_library') != 'shared'
      # One object with only the API left global, so that no name inside can clash with one of the program's.
      sealed = custom_target(name + '_sealed',
        input: [library['part'], library['below']],
        output: name + '.o',
        command: [find_program('seal.sh'), ' '.join(cc.cmd_array()), find_program('objcopy'), '@OUTPUT@', '@INPUT@'],
      )
      built += {name: static_library('soft9_' + name, sealed, kwargs: settings)}
    endif
    if get_option('default_library') != 'static'
      built += {name: shared_library('soft9_' + name,
        link_whole: library['part'],
        link_with: library['below'],
        link_args: link_args,
        version: meson.project_version(),
        kwargs: settings,
      )}
    endif
  endforeach
endif

soft9_d3d9_dep = declare_dependency(link_with: built['d3d9'], dependencies: headers_dep)
soft9_d3dx9_dep = declare_dependency(link_with: built['d3dx9'], dependencies: headers_dep)
meson.override_dependency('soft9-d3d9', soft9_d3d9_dep)
meson.override_dependency('soft9-d3dx9', soft9_d3dx9_dep)

# Unit tests reach below the API. A name that both libraries use inside means the renderer's.
soft9_internals_dep = declare_dependency(
  link_with: [parts['raster'], parts['d3dx'], parts['d3d9'], parts['common']],
  dependencies: [internal_dep, d3d9_deps, d3dx_deps],
)

uninstalled_flags = []
foreach folder : public_folders
  uninstalled_flags += '-I' + (folder == 'lib' ? '${prefix}' : '${srcdir}') / folder
endforeach
foreach name, package : {
  'soft9-d3d9': [built['d3d9'], 'Direct3D 9 on the CPU', []],
  'soft9-d3dx9': [built['d3dx9'], 'D3DX 9 in portable C', libdeflate],
}
  import('pkgconfig').generate(package[0],
    name: name,
    description: package[1],
    libraries_private: get_option('default_library') == 'both' ? [system_deps, package[2]] : [],
    extra_cflags: '${header_flags}',
    unescaped_variables: {'header_flags': '-I${includedir}/soft9'},
    unescaped_uninstalled_variables: {'header_flags': ' '.join(uninstalled_flags)},
  )
endforeach

# The names that a port written for DXVK Native looks for.
if get_option('dxvk_aliases')
  assert(not on_windows and get_option('default_library') != 'static', 'dxvk_aliases needs a native shared library')
  foreach alias : ['libdxvk_d3d9.so', 'libdxvk_d3d9.so.0']
    install_symlink(alias, pointing_to: 'libsoft9_d3d9.so.0', install_dir: get_option('libdir'))
  endforeach
  import('pkgconfig').generate(
    name: 'dxvk-d3d9',
    description: 'soft9 in the place of DXVK Native',
    version: '2.4',
    requires: 'soft9-d3d9',
  )
endif

project('soft9', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['c_std=none', 'buildtype=debugoptimized', 'warning_level=2'],
)

cc = meson.get_compiler('c')
on_windows = host_machine.system() == 'windows'
on_x86 = host_machine.cpu_family() in ['x86', 'x86_64']

oldest_compilers = {'gcc': '16', 'clang': '22'}
if cc.get_id() not in oldest_compilers or cc.version().version_compare('<' + oldest_compilers[cc.get_id()])
  error('soft9 is written in C23 and needs GCC 16 or Clang 22, but the compiler is', cc.get_id(), cc.version() + '.',
    'Name another with CC, as in: CC=clang-22 meson setup build')
endif
# A flag, since meson before 1.4 has no name for this standard, and in the spelling that it does not warn of.
add_project_arguments('--std=gnu23', language: 'c')

# Every operation rounds as it is written, so that a frame is the same bytes on every machine.
add_project_arguments('-ffp-contract=off', '-fno-fast-math', '-fno-math-errno', '-fno-strict-aliasing', language: 'c')
add_project_arguments('-ffunction-sections', '-fdata-sections', language: 'c')
if host_machine.cpu_family() == 'x86'
  add_project_arguments('-msse2', '-mfpmath=sse', language: 'c')
endif
if not get_option('avx512')
  add_project_arguments('-DSOFT9_WITHOUT_AVX512', language: 'c')
endif
if on_windows
  add_project_arguments('-DCONST_VTABLE', '-DCOBJMACROS', '-DWIN32_LEAN_AND_MEAN', '-D__USE_MINGW_ANSI_STDIO=1',
    '-Wno-missing-declarations', language: 'c')
endif
add_project_arguments(
  '-Wshadow', '-Wmissing-prototypes', '-Wvla', '-Wformat-security', '-Wpointer-arith',
  '-Wno-unused-parameter', '-Wno-missing-field-initializers', '-Wno-psabi',
  language: 'c',
)

# Each folder appends to these lists. Kernels are compiled once for each CPU level.
interface_headers = []
common_sources = []
common_kernels = []
raster_sources = []
raster_kernels = []
d3d9_sources = []
d3dx_sources = []
d3dx_kernels = []
d3d9_deps = []
d3dx_deps = []
subdir('raster')
subdir('d3d9')
subdir('d3dx')

subdir('lib')

if not meson.is_subproject()
  subdir('tools')
  subdir('samples')
  subdir('tests')
endif

d3dx_sources += files(
  'files.c',
  'fill.c',
  'font.c',
  'glyphs.c',
  'layout.c',
  'outline.c',
  'text_mesh.c',
)
if on_windows
  d3dx_sources += files('typeface_gdi.c')
else
  # Only the headers: the libraries are loaded when the first font is made.
  d3dx_sources += files('installed.c', 'libraries.c', 'typeface_freetype.c')
  foreach name : ['freetype2', 'fontconfig']
    d3dx_deps += dependency(name, include_type: 'system').partial_dependency(compile_args: true, includes: true)
  endforeach
endif

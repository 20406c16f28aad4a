d3dx_sources += files(
)

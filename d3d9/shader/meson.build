d3d9_sources += files(
)

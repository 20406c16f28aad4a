raster_sources += files(
)

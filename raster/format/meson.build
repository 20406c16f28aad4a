common_sources += files('table.c')

d3dx_sources += files(
  'document.c',
  'file.c',
  'mszip.c',
  'parser.c',
  'saver.c',
  'scanner.c',
  'writer.c',
)

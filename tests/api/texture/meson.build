foreach name : ['create', 'fill', 'formats', 'from_file', 'paths', 'round_trip', 'same_bytes', 'surfaces']
  api_tests += {'texture_' + name: files(name + '.c', 'files.c', 'pixels.c')}
endforeach

api_tests += {'testing_images': files('images.c'), 'testing_log': files('log.c')}

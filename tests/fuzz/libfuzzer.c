/* The driver for libFuzzer. The first argument is the corpus folder, which gets the seeds, or a file to replay. */
#include "tests/fuzz/fuzz.h"

#include <stdio.h>

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *corpus;

void fuzz_add_seed(const void *data, size_t size)
{
    static unsigned serial;
    char path[4096];
    snprintf(path, sizeof path, "%s/seed-%u", corpus, serial++);
    FILE *file = fopen(path, "wb");
    if (file)
        fuzz_require(fwrite(data, 1, size, file) == size && !fclose(file), path);
}

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    fuzz_require(*count > 1, "the first argument is a corpus folder or a file");
    corpus = (*arguments)[1];
    fuzz_open_device();
    fuzz_make_seeds();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_one(data, size);
    return 0;
}

/* The driver for the test suite: the seeds must be accepted, and then the same few mutations of each are tried in
 * every run. An argument asks for another number of them. It finds most under the sanitizers. */
#include "tests/fuzz/fuzz.h"

#include <soft9.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_SEEDS = 256, USUAL_MUTATIONS = 3000, LONGEST_PIECE = 24 };

static struct Seed {
    uint8_t *data;
    size_t size;
} seeds[MOST_SEEDS];
static size_t seed_count;

void fuzz_add_seed(const void *data, size_t size)
{
    fuzz_require(seed_count < MOST_SEEDS && size >= LONGEST_PIECE, "there is room for the seed, and it has substance");
    seeds[seed_count++] = (struct Seed){memcpy(malloc(size), data, size), size};
}

static size_t random_below(size_t limit)
{
    static uint64_t state = 9;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (size_t)(state >> 33) % limit;
}

static void mutate(uint8_t *data, size_t *size)
{
    static const uint32_t edges[] = {0, 1, 0x7f, 0xff, 0x100, 0x7fff, 0xffff, 0x7fffffff, 0x80000000, 0xffffffff};
    const struct Seed *other = &seeds[random_below(seed_count)];
    /* Headers decide the most, so early bytes are the likelier. */
    const size_t at = random_below(random_below(2) ? *size : MIN(*size, 128)), room = *size - at;
    const size_t length = 1 + random_below(MIN(room, LONGEST_PIECE));
    switch (random_below(8)) {
    case 0:
        *size = at + 1;
        break;
    case 1:
        memmove(data + at, data + at + length - 1, room - length + 1);
        *size -= length - 1;
        break;
    case 2:
        memcpy(data + at, other->data + random_below(other->size - length + 1), length);
        break;
    case 3:
    case 4:
        memcpy(data + (at & ~(size_t)3), &edges[random_below(COUNT_OF(edges))], MIN(room, 4));
        break;
    default:
        data[at] ^= (uint8_t)(1 << random_below(8));
    }
}

/* The input ends where its allocation does, so that reading past it is caught. */
static bool try_mutation(const struct Seed *seed)
{
    size_t size = seed->size;
    uint8_t *data = memcpy(malloc(size), seed->data, size);
    for (size_t steps = 1 + random_below(3); steps; steps--)
        mutate(data, &size);
    data = realloc(data, size);
    bool accepted = fuzz_one(data, size);
    free(data);
    return accepted;
}

int main(int count, char **arguments)
{
    const size_t mutations = count > 1 ? strtoul(arguments[1], nullptr, 10) : USUAL_MUTATIONS;
    fuzz_open_device();
    fuzz_make_seeds();
    for (size_t i = 0; i < seed_count; i++) {
        if (!fuzz_one(seeds[i].data, seeds[i].size)) {
            printf("seed %zu was refused\n", i);
            return EXIT_FAILURE;
        }
    }
    size_t accepted = 0;
    for (size_t i = 0; i < mutations; i++)
        accepted += try_mutation(&seeds[i % seed_count]);
    printf("%zu seeds, %zu mutations, %zu accepted\n", seed_count, mutations, accepted);

    IDirect3DDevice9_Release(fuzz_device);
    return soft9_report_live_objects() ? EXIT_FAILURE : EXIT_SUCCESS;
}

/* Long inputs run through four independent chains, so that the multiplies overlap. */
#include "raster/base/hash.h"

#include <string.h>

enum { CHAINS = 4, WORD_SIZE = 8, ROUND_SIZE = CHAINS * WORD_SIZE };

static uint64_t absorb(uint64_t state, const unsigned char *bytes, size_t size)
{
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return hash_u64(state + word);
}

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed)
{
    const unsigned char *next = bytes;
    uint64_t state = hash_u64(~seed) + size;

    if (size >= ROUND_SIZE) {
        uint64_t chains[CHAINS] = {state, state + 1, state + 2, state + 3};
        for (; size >= ROUND_SIZE; size -= ROUND_SIZE)
            for (int i = 0; i < CHAINS; i++, next += WORD_SIZE)
                chains[i] = absorb(chains[i], next, WORD_SIZE);
        for (int i = 0; i < CHAINS; i++)
            state = hash_u64(state + chains[i]);
    }
    for (state = hash_u64(state); size >= WORD_SIZE; size -= WORD_SIZE, next += WORD_SIZE)
        state = absorb(state, next, WORD_SIZE);
    return size ? absorb(state, next, size) : state;
}

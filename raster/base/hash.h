/* A fast 64-bit hash for tables and for comparing images. It is the same on every machine, and not cryptographic. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Every bit of the result depends on every bit of the value, and no two values give one result. */
static inline uint64_t hash_u64(uint64_t value)
{
    value = (value ^ value >> 32) * 0x9e3779b97f4a7c15;
    value = (value ^ value >> 29) * 0xd6e8feb86659fd93;
    return value ^ value >> 32;
}

/* To hash several pieces, pass each result as the next seed. */
uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed);

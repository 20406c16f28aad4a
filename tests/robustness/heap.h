/* Watches every allocation and thread of the program, and makes them fail on demand. */
#pragma once

#include <stddef.h>

typedef struct HeapUse {
    size_t blocks, bytes, threads;
} HeapUse;

HeapUse heap_use(void);

/* Lets `successes` allocations or thread starts succeed, and fails the next; with `for_good`, all later ones too. */
void heap_fail_after(size_t successes, bool for_good);

/* Ends the failing, and returns whether anything did fail. */
bool heap_recover(void);

/* A child of fork has only the thread that forked, so a lock that another thread held would stay locked for good.
 * Whatever has a lock for the whole process starts afresh in the child. */
#pragma once

#include "raster/base/platform.h"

/* Begins the definition of a function that runs in the child of every fork. */
#define IN_CHILD_OF_FORK(function)                        \
    static void function(void);                           \
    [[gnu::constructor]] static void function##_arm(void) \
    {                                                     \
        process_on_fork(function);                        \
    }                                                     \
    static void function(void)

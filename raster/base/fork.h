/* A child of fork has only the thread that forked, so a lock that another thread held would stay locked for good, and
 * what it guards might be half changed. Every lock for the whole process therefore uses one of these two. */
#pragma once

#include "raster/base/platform.h"

/* For what the child does without: begins the definition of a function that runs in the child of every fork, and
 * starts the lock and what it guards afresh. */
#define IN_CHILD_OF_FORK(function)                        \
    static void function(void);                           \
    [[gnu::constructor]] static void function##_arm(void) \
    {                                                     \
        process_on_fork(nullptr, nullptr, function);      \
    }                                                     \
    static void function(void)

/* For what the child inherits: defines a mutex that fork waits for. Its holder may take no other lock of soft9, and
 * call no code of the program. */
#define MUTEX_HELD_OVER_FORK(name)                              \
    static Mutex name;                                          \
    static void name##_take(void)                               \
    {                                                           \
        mutex_lock(&(name));                                    \
    }                                                           \
    static void name##_give(void)                               \
    {                                                           \
        mutex_unlock(&(name));                                  \
    }                                                           \
    [[gnu::constructor]] static void name##_arm(void)           \
    {                                                           \
        process_on_fork(name##_take, name##_give, name##_give); \
    }                                                           \
    static Mutex name = MUTEX_INIT

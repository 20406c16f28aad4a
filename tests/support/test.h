/* cmocka, with the headers that it needs before it. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define assert_hr(call, expected) assert_int_equal((uint32_t)(call), (uint32_t)(expected))
#define assert_ok(call) assert_hr(call, 0)

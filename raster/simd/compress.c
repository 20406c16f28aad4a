/* The table behind vec_compress on AVX2, which has no instruction for it. */
#include <stdint.h>

#define PLACE_OF(mask, lane) (((mask) >> (lane) & 1U) * (lane) << 4 * __builtin_popcount((mask) % (1 << (lane))))
#define ORDER_OF(m) \
    PLACE_OF(m, 1) | PLACE_OF(m, 2) | PLACE_OF(m, 3) | PLACE_OF(m, 4) | PLACE_OF(m, 5) | PLACE_OF(m, 6) | PLACE_OF(m, 7)
#define ORDERS_4(m) ORDER_OF(m), ORDER_OF((m) + 1), ORDER_OF((m) + 2), ORDER_OF((m) + 3)
#define ORDERS_16(m) ORDERS_4(m), ORDERS_4((m) + 4), ORDERS_4((m) + 8), ORDERS_4((m) + 12)
#define ORDERS_64(m) ORDERS_16(m), ORDERS_16((m) + 16), ORDERS_16((m) + 32), ORDERS_16((m) + 48)

extern const uint32_t compress_orders[256];
const uint32_t compress_orders[256] = {ORDERS_64(0), ORDERS_64(64), ORDERS_64(128), ORDERS_64(192)};

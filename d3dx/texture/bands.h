/* Reads or writes an open level as floats, a few rows at a time. */
#pragma once

#include "d3dx/texture/level.h"

/* Reads or sets the colours of one row. False when out of memory. */
typedef bool RowVisitor(void *context, D3DXVECTOR4 *colours, int y, int z);

typedef enum RowOrder {
    ROWS_IN_TURN,     /* on the calling thread, in its floating-point mode */
    ROWS_IN_PARALLEL, /* on any thread, in soft9's */
} RowOrder;

HRESULT level_visit_rows(const Level *level, RowOrder order, RowVisitor *visit, void *context);

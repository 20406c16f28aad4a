/* Reads or writes an open level as floats, a few rows at a time. */
#pragma once

#include "d3dx/texture/level.h"

/* Reads or sets the colours of one row. */
typedef void RowVisitor(void *context, D3DXVECTOR4 *colours, int y, int z);

/* Visits every row in order, on the calling thread and in its floating-point mode. */
HRESULT level_visit_rows(const Level *level, RowVisitor *visit, void *context);

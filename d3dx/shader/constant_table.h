/* ID3DXConstantTable, as a texture shader uses it. */
#pragma once

#include "d3dx/shader/constants.h"

/* A table whose setters take no device, and write to a new buffer of float registers instead. */
HRESULT constant_table_create_buffered(Tokens table, ID3DXConstantTable **out, ID3DXBuffer **registers);

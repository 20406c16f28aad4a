/* The palettes of P8 and A8P8 textures. An entry's peFlags is its alpha. */
#include <stdlib.h>

#include "d3d9/device/methods.h"

enum { MAX_PALETTES = 65536 };

static uint32_t *find_or_add(Device *device, UINT number)
{
    if (number >= device->palette_count) {
        uint32_t **palettes = realloc(device->palettes, (number + 1) * sizeof *palettes);
        if (!palettes)
            return nullptr;
        device->palettes = palettes;
        while (device->palette_count <= number)
            palettes[device->palette_count++] = nullptr;
    }
    if (!device->palettes[number])
        device->palettes[number] = malloc(DEVICE_PALETTE_SIZE * sizeof(uint32_t));
    return device->palettes[number];
}

HRESULT WINAPI device_set_palette_entries(IDirect3DDevice9Ex *iface, UINT number, const PALETTEENTRY *entries)
{
    Device *device = device_from(iface);
    ENTER(device, "SetPaletteEntries");
    INVALID_IF(device, !entries, "pEntries is NULL");
    INVALID_IF(device, number >= MAX_PALETTES, "PaletteNumber is %u, but must be below %u", number, MAX_PALETTES);
    uint32_t *palette = find_or_add(device, number);
    FAIL_IF(device, !palette, E_OUTOFMEMORY, "no memory for the palette");

    for (int i = 0; i < DEVICE_PALETTE_SIZE; i++)
        palette[i] = D3DCOLOR_ARGB(entries[i].peFlags, entries[i].peRed, entries[i].peGreen, entries[i].peBlue);
    if (number == device->state.palette)
        device->state.dirty_samplers = STATE_ALL_SAMPLERS;
    return D3D_OK;
}

HRESULT WINAPI device_get_palette_entries(IDirect3DDevice9Ex *iface, UINT number, PALETTEENTRY *entries)
{
    Device *device = device_from(iface);
    ENTER(device, "GetPaletteEntries");
    const uint32_t *palette = device_palette(device, number);
    INVALID_IF(device, !entries, "pEntries is NULL");
    INVALID_IF(device, !palette, "PaletteNumber %u was never given to SetPaletteEntries", number);
    for (int i = 0; i < DEVICE_PALETTE_SIZE; i++)
        entries[i] = (PALETTEENTRY){(BYTE)(palette[i] >> 16), (BYTE)(palette[i] >> 8), (BYTE)palette[i],
                                    (BYTE)(palette[i] >> 24)};
    return D3D_OK;
}

/* The installed fonts that could serve for a description, best first. */
#pragma once

#include "d3dx/draw/font/libraries.h"

#include <d3dx9.h>

typedef struct {
    const char *path;
    int index; /* Of the face within the file. */
} InstalledFont;

/* The face name is in UTF-8. */
HRESULT installed_rank(const char *method, const D3DXFONT_DESCW *desc, const char *face_name, FcFontSet **ranking);
/* Accepts null. */
void installed_free(FcFontSet *ranking);

/* The place of the best outline font that has the character, or of the best of all for 0. Negative if there is none. */
int installed_find(const FcFontSet *ranking, uint32_t character, InstalledFont *font);

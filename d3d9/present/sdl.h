/* The program's own SDL2.
 *
 * A program that has an SDL_Window has SDL in its process already, so soft9 links to none and loads none: it looks
 * up that one, the first time that it has a use for it. */
#pragma once

#include <SDL.h>

/* clang-format off */
#define SDL_FUNCTIONS(X) \
    X(CreateColorCursor) X(CreateRGBSurfaceWithFormatFrom) X(FreeCursor) X(FreeSurface) \
    X(GetClosestDisplayMode) X(GetCurrentVideoDriver) X(GetDesktopDisplayMode) X(GetDisplayMode) X(GetError) \
    X(GetKeyboardFocus) X(GetNumDisplayModes) X(GetWindowDisplayIndex) X(GetWindowFlags) X(GetWindowID) \
    X(GetWindowSize) X(GetWindowSurface) X(SetCursor) X(SetHintWithPriority) X(SetWindowDisplayMode) \
    X(SetWindowFullscreen) X(ShowCursor) X(UpdateWindowSurfaceRects) X(WarpMouseGlobal) X(WasInit)
/* clang-format on */

typedef struct Sdl {
#define SDL_DECLARE_FUNCTION(name) typeof(SDL_##name) *name;
    SDL_FUNCTIONS(SDL_DECLARE_FUNCTION)
    /* GetWindowSize in an SDL older than 2.26, whose window surfaces have that size. */
    void (*GetWindowSizeInPixels)(SDL_Window *window, int *width, int *height);
} Sdl;

/* NULL unless the program has started SDL's video. */
const Sdl *sdl_get(void);

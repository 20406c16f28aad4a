/* A failed search is not remembered, since the program may load SDL later. */
#include "d3d9/present/sdl.h"

#include "raster/base/fork.h"

static bool find_functions(Sdl *sdl)
{
    Library *library = library_find_loaded(LIBRARY_NAME("SDL2-2.0", "0"), "SDL_GetWindowSurface");
    if (!library)
        return false;
    bool complete = true;
#define FIND_FUNCTION(name) complete &= (sdl->name = library_symbol(library, "SDL_" #name)) != nullptr;
    SDL_FUNCTIONS(FIND_FUNCTION)
    sdl->GetWindowSizeInPixels = library_symbol(library, "SDL_GetWindowSizeInPixels");
    if (!sdl->GetWindowSizeInPixels)
        sdl->GetWindowSizeInPixels = sdl->GetWindowSize;
    return complete;
}

MUTEX_HELD_OVER_FORK(lock);

const Sdl *sdl_get(void)
{
    static Sdl sdl;
    static bool found;

    mutex_lock(&lock);
    found = found || find_functions(&sdl);
    bool usable = found;
    mutex_unlock(&lock);
    return usable && sdl.WasInit(SDL_INIT_VIDEO) ? &sdl : nullptr;
}

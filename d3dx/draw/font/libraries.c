/* Each library is looked for once. */
#include "d3dx/draw/font/libraries.h"

#include "raster/base/fork.h"
#include "raster/base/log.h"
#include "raster/base/platform.h"

static FreeType freetype;
static Fontconfig fontconfig;
static LogicalToVisual *logical_to_visual;
static bool has_freetype, has_fontconfig;

MUTEX_HELD_OVER_FORK(loading);

/* A child that was forked in the middle of this could load nothing. */
static Library *open_between_forks(const char *name)
{
    mutex_lock(&loading);
    Library *library = library_open(name);
    mutex_unlock(&loading);
    return library;
}

static void load_freetype(void)
{
    Library *library = open_between_forks(LIBRARY_NAME("freetype", "6"));
#define FIND_FREETYPE_FUNCTION(name) &&(freetype.name = library_symbol(library, "FT_" #name))
    has_freetype = library FREETYPE_FUNCTIONS(FIND_FREETYPE_FUNCTION);
}

const FreeType *freetype_get(void)
{
    static Once once = ONCE_INIT;
    once_run(&once, load_freetype);
    return has_freetype ? &freetype : nullptr;
}

static void load_fontconfig(void)
{
    Library *library = open_between_forks(LIBRARY_NAME("fontconfig", "1"));
#define FIND_FONTCONFIG_FUNCTION(name) &&(fontconfig.name = library_symbol(library, "Fc" #name))
    has_fontconfig = library FONTCONFIG_FUNCTIONS(FIND_FONTCONFIG_FUNCTION);
}

const Fontconfig *fontconfig_get(void)
{
    static Once once = ONCE_INIT;
    once_run(&once, load_fontconfig);
    return has_fontconfig ? &fontconfig : nullptr;
}

static void load_fribidi(void)
{
    Library *library = open_between_forks(LIBRARY_NAME("fribidi", "0"));
    logical_to_visual = library ? library_symbol(library, "fribidi_log2vis") : nullptr;
    if (!logical_to_visual)
        log_warn("font::DrawText: FriBidi is not installed, so right-to-left text is drawn left to right");
}

LogicalToVisual *fribidi_get(void)
{
    static Once once = ONCE_INIT;
    once_run(&once, load_fribidi);
    return logical_to_visual;
}

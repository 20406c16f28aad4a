/* ID3DXFont, mostly with the block font, whose every pixel is known. */
#include <stdio.h>

#include "tests/api/draw/block_font.h"
#include "tests/support/objects.h"

static ID3DXFont *font;

static int setup(void **state)
{
    canvas_setup(state);
    block_font_register("Blocks");
    font = font_named("BLOCKS", 10, FW_NORMAL, FALSE, DEFAULT_QUALITY);
    DEVICE(BeginScene);
    return 0;
}

static int teardown(void **state)
{
    soft9_register_font("Blocks", nullptr);
    soft9_register_font(nullptr, nullptr);
    return canvas_teardown(state);
}

static INT draw(const char *text, RECT rect, DWORD format)
{
    canvas_clear();
    return TRY_CALL(font, DrawTextA, nullptr, text, -1, &rect, format, RED);
}

static RECT measure(const char *text, LONG width, DWORD format)
{
    RECT rect = {0, 0, width, 0};
    INT height = TRY_CALL(font, DrawTextA, nullptr, text, -1, &rect, format | DT_CALCRECT, RED);
    assert_int_equal(height, rect.bottom);
    return rect;
}

#define assert_size(text, room, format, width, lines)            \
    (assert_int_equal(measure(text, room, format).right, width), \
     assert_int_equal(measure(text, room, format).bottom, 10 * (lines)))

static int inked_pixels(void)
{
    return CANVAS_SIDE * CANVAS_SIDE - canvas_count(BLACK);
}

static void glyphs_stand_on_the_baseline(void **state)
{
    assert_int_equal(draw("ai\r\n a", (RECT){10, 20, 60, 60}, 0), 20);
    assert_int_equal(canvas_count(RED), 20 + 8 + 20);
    assert_int_equal(inked_pixels(), 20 + 8 + 20);
    assert_pixel(10, 23, RED);
    assert_pixel(13, 27, RED);
    assert_pixel(15, 20, RED);
    assert_pixel(13, 33, RED);
    assert_int_equal(canvas_render_state(D3DRS_ALPHABLENDENABLE), FALSE);
}

static void each_line_is_aligned_and_the_block_as_a_whole(void **state)
{
    assert_int_equal(draw("aa\ni", (RECT){0, 0, 40, 50}, DT_RIGHT | DT_BOTTOM), 50);
    assert_pixel(30, 33, RED);
    assert_pixel(38, 40, RED);
    assert_int_equal(draw("aa\ni", (RECT){0, 0, 40, 50}, DT_CENTER | DT_VCENTER), 35);
    assert_pixel(15, 18, RED);
    assert_pixel(19, 25, RED);
    RECT rect = {-10, 10, 30, 50};
    assert_int_equal(TRY_CALL(font, DrawTextW, nullptr, L"aaiii", 2, &rect, DT_CENTER | DT_BOTTOM | DT_CALCRECT, 0),
                     40);
    assert_memory_equal(&rect, (&(RECT){5, 40, 15, 50}), sizeof rect);
}

static void the_rectangle_cuts_glyphs(void **state)
{
    assert_int_equal(draw("aaa\na", (RECT){0, 0, 7, 5}, 0), 10);
    assert_int_equal(inked_pixels(), (4 + 2) * 2);
    draw("a", (RECT){10, 10, 13, 14}, DT_RIGHT | DT_BOTTOM);
    assert_int_equal(inked_pixels(), 2 * 2);
    assert_int_equal(draw("aaa\na", (RECT){0, 0, 0, 0}, DT_NOCLIP), 20);
    assert_int_equal(inked_pixels(), 4 * 20);
    canvas_clear();
    assert_int_equal(TRY_CALL(font, DrawTextA, nullptr, "a", -1, nullptr, DT_RIGHT, RED), 10);
    assert_pixel(0, 3, RED);
    assert_int_equal(draw("a\na", (RECT){INT32_MAX - 2, INT32_MAX - 2, INT32_MAX, INT32_MAX}, DT_NOCLIP), 2);
}

static void lines_break_between_words_and_within_long_ones(void **state)
{
    assert_size("aa aa aa", 23, DT_WORDBREAK, 23, 2);
    assert_size("aa aa aa", 22, DT_WORDBREAK, 10, 3);
    assert_size("aa aa aa", 22, 0, 36, 1);
    assert_size("aa aa aa", 0, DT_WORDBREAK, 36, 1);
    assert_size("aaaaa", 12, DT_WORDBREAK, 10, 3);
    assert_size("aa", 1, DT_WORDBREAK, 5, 2);
    assert_size("aa \naa", 10, DT_WORDBREAK, 10, 2);
    assert_size("i中中中", 12, DT_WORDBREAK, 12, 2);
    assert_size("a\n\na\n", 99, 0, 5, 3);
    assert_size("a\r\na a", 6, DT_SINGLELINE | DT_WORDBREAK, 18, 1);
    assert_size("a  ", 99, 0, 5, 1);
    assert_size("", 99, 0, 0, 0);
}

static void tabs_stop_at_eight_average_characters(void **state)
{
    assert_size("a\ti\ti", 0, DT_EXPANDTABS, 66, 1);
    assert_size("a\ti\ti", 0, 0, 9, 1);
    assert_size("a\ta\ta", 40, DT_EXPANDTABS | DT_WORDBREAK, 37, 2);
    draw("a\ti", (RECT){3, 0, 64, 64}, DT_EXPANDTABS);
    assert_pixel(35, 0, RED);
}

static void text_is_unicode_in_either_width(void **state)
{
    assert_size("\ufeffé中😀", 0, 0, 12, 1);
    assert_size("\xe9i", 0, 0, 7, 1);
    assert_size("?", 0, 0, 4, 1);
    RECT rect = {};
    TRY_CALL(font, DrawTextW, nullptr, (WCHAR[]){0x4e2d, 0xd83d, 0xde00, 0x1f600}, 4, &rect, DT_CALCRECT, 0);
    assert_int_equal(rect.right, 9);
}

static void right_to_left_text_is_reordered(void **state)
{
    draw("\u05d0\u05d1 o", (RECT){0, 0, 64, 64}, 0);
    assert_pixel(0, 0, RED);
    assert_pixel(2, 2, BLACK);
    assert_pixel(17, 0, RED);
    draw("\u05d0\u05d1 o", (RECT){0, 0, 64, 64}, DT_RTLREADING);
    assert_pixel(7, 0, RED);
    assert_pixel(12, 0, RED);
    assert_pixel(17, 0, BLACK);
}

static void a_callers_sprite_gathers_and_transforms_text(void **state)
{
    ID3DXSprite *sprite;
    D3DXMATRIX shift;
    assert_ok(D3DXCreateSprite(canvas, &sprite));
    canvas_keep(sprite);
    assert_rejected(TRY_CALL(font, DrawTextA, sprite, "i", -1, nullptr, 0, RED), 0, "Begin has not been called");
    assert_rejected(TRY_CALL(font, DrawTextA, sprite, nullptr, -1, nullptr, 0, RED), 0, "the text is NULL");
    CALL(sprite, SetTransform, D3DXMatrixTranslation(&shift, 30, 40, 0));
    CALL(sprite, Begin, D3DXSPRITE_ALPHABLEND);
    assert_int_equal(TRY_CALL(font, DrawTextA, sprite, "i", -1, nullptr, 0, 0x8000ff00), 10);
    assert_int_equal(inked_pixels(), 0);
    CALL(sprite, End);
    assert_pixel_near(30, 40, 0xbf008000, 1);
}

static void heights_and_widths_follow_gdi(void **state)
{
    TEXTMETRICA narrow;
    TEXTMETRICW wide;
    D3DXFONT_DESCW desc;
    D3DXFONT_DESCA narrow_desc;
    assert_true(TRY_CALL(font, GetTextMetricsA, &narrow));
    assert_true(narrow.tmHeight == 10 && narrow.tmAscent == 8 && narrow.tmDescent == 2 && narrow.tmAveCharWidth == 4);
    assert_int_equal(narrow.tmFirstChar, ' ');
    CALL(font, GetDescW, &desc);
    desc.Height = -20;
    desc.Width = 12;
    assert_ok(D3DXCreateFontIndirectW(canvas, &desc, &font));
    canvas_keep(font);
    assert_true(TRY_CALL(font, GetTextMetricsW, &wide));
    assert_true(wide.tmHeight == 20 && wide.tmAveCharWidth == 12);
    draw("a", (RECT){0, 0, 64, 64}, 0);
    assert_int_equal(canvas_count(RED), 12 * 10);
    CALL(font, GetDescA, &narrow_desc);
    assert_string_equal(narrow_desc.FaceName, "BLOCKS");
    narrow_desc.Height = 5000;
    assert_refused(D3DXCreateFontIndirectA(canvas, &narrow_desc, &font), "neither may pass 4096");
}

static void styles_that_the_file_lacks_are_made(void **state)
{
    font = font_named("Blocks", 10, FW_BOLD, FALSE, DEFAULT_QUALITY);
    assert_size("ii", 0, 0, 6, 1);
    draw("i", (RECT){0, 0, 64, 64}, 0);
    assert_int_equal(canvas_count(RED), 16);
    font = font_named("Blocks", 40, FW_NORMAL, TRUE, NONANTIALIASED_QUALITY);
    draw("i", (RECT){0, 0, 64, 64}, 0);
    assert_pixel(1, 31, RED);
    assert_pixel(10, 0, RED);
    assert_int_equal(inked_pixels(), canvas_count(RED));
    font = font_named("Blocks", 40, FW_NORMAL, TRUE, ANTIALIASED_QUALITY);
    draw("i", (RECT){0, 0, 64, 64}, 0);
    assert_true(inked_pixels() > canvas_count(RED));
}

static void glyph_data_shows_the_page(void **state)
{
    IDirect3DTexture9 *page, *other;
    RECT box;
    POINT offset;
    CALL(font, PreloadTextA, "a", -1);
    CALL(font, PreloadTextW, nullptr, 0);
    CALL(font, PreloadCharacters, 0, 0x700);
    CALL(font, PreloadGlyphs, 0, 10);
    CALL(font, GetGlyphData, 2, &page, &box, &offset);
    canvas_keep(page);
    assert_true(box.right - box.left == 6 && box.bottom - box.top == 7 && offset.x == -1 && offset.y == 2);
    assert_int_equal(TRY_CALL(page, GetLevelCount), 5);
    assert_int_equal(pixel_of(level_of(page, 0), box.left, box.top), 0x00ffffff);
    assert_int_equal(pixel_of(level_of(page, 0), box.left + 1, box.top + 1), WHITE);
    assert_int_equal(pixel_of(level_of(page, 1), box.left / 2, box.top / 2), 0x40ffffff);
    CALL(font, GetGlyphData, 1, &other, nullptr, nullptr);
    assert_null(other);
    CALL(font, GetGlyphData, 6, &other, nullptr, nullptr);
    assert_int_equal(desc_of(level_of(canvas_keep(other), 0)).Width, 512);
    draw("Wi", (RECT){0, 0, 64, 64}, 0);
    assert_int_equal(canvas_count(RED), 64 + 7);
}

static void fonts_work_after_a_reset_and_on_an_ex_device(void **state)
{
    D3DPRESENT_PARAMETERS parameters = windowed(CANVAS_SIDE, CANVAS_SIDE);
    IDirect3D9Ex *extended;
    draw("a", (RECT){0, 0, 64, 64}, 0);
    CALL(font, OnLostDevice);
    DEVICE(Reset, &parameters);
    CALL(font, OnResetDevice);
    for (int round = 0; round < 2; round++) {
        DEVICE(BeginScene);
        TRY_CALL(font, DrawTextA, nullptr, "ai", -1, nullptr, 0, GREEN);
        assert_int_equal(canvas_count(GREEN), 28);
        assert_ok(Direct3DCreate9Ex(D3D_SDK_VERSION, &extended));
        open_canvas(extended, parameters);
        font = font_named("Blocks", 10, FW_NORMAL, FALSE, DEFAULT_QUALITY);
    }
}

static void one_file_can_stand_for_every_name(void **state)
{
    block_font_register(nullptr);
    font = font_named("Arial", 10, FW_NORMAL, FALSE, DEFAULT_QUALITY);
    assert_size("aio", 0, 0, 16, 1);
    assert_rejected(soft9_register_font("Bad", "no-such-font.ttf"), D3DXERR_INVALIDDATA, "no-such-font.ttf");
    const char *path = "damaged-font.ttf";
    for (int has_signature = 0; has_signature < 2; has_signature++) {
        FILE *file = fopen(path, "w");
        fputs(has_signature ? "OTTO and no more" : "plain text", file);
        fclose(file);
        assert_hr(soft9_register_font("Blocks", path), has_signature ? D3D_OK : D3DXERR_INVALIDDATA);
    }
    remove(path);
    assert_rejected(D3DXCreateFontW(canvas, 10, 0, 0, 0, 0, 0, 0, 0, 0, L"Blocks", &font), D3DXERR_INVALIDDATA,
                    "damaged");
}

/* These need the DejaVu fonts. */
static void installed_fonts_match_by_name_or_kind(void **state)
{
    font = font_named("A name that no font has, and too long", 20, FW_NORMAL, FALSE, DEFAULT_QUALITY);
    assert_int_equal(draw("Hi", (RECT){0, 0, 64, 64}, 0), 20);
    assert_in_range(inked_pixels(), 40, 200);
    assert_true(measure("iii", 0, 0).right < measure("WWW", 0, 0).right);
    CALL(font, PreloadCharacters, 0x20, 0x800);
    assert_ok(D3DXCreateFontA(canvas, 0, 0, 0, 1, 0, RUSSIAN_CHARSET, 0, 0, FIXED_PITCH, nullptr, &font));
    canvas_keep(font);
    assert_int_equal(measure("iii", 0, 0).right, measure("WWW", 0, 0).right);
}

static void installed_fonts_lend_what_the_chosen_one_lacks(void **state)
{
    font = font_named("DejaVu Serif", 40, FW_NORMAL, FALSE, DEFAULT_QUALITY);
    draw("\U0010fffd", (RECT){0, 0, 64, 64}, 0);
    int missing = inked_pixels();
    draw("\u2603", (RECT){0, 0, 64, 64}, 0);
    assert_true(inked_pixels() > 0 && inked_pixels() != missing);
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, setup, teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(glyphs_stand_on_the_baseline),
        TEST(each_line_is_aligned_and_the_block_as_a_whole),
        TEST(the_rectangle_cuts_glyphs),
        TEST(lines_break_between_words_and_within_long_ones),
        TEST(tabs_stop_at_eight_average_characters),
        TEST(text_is_unicode_in_either_width),
        TEST(right_to_left_text_is_reordered),
        TEST(a_callers_sprite_gathers_and_transforms_text),
        TEST(heights_and_widths_follow_gdi),
        TEST(styles_that_the_file_lacks_are_made),
        TEST(glyph_data_shows_the_page),
        TEST(fonts_work_after_a_reset_and_on_an_ex_device),
        TEST(one_file_can_stand_for_every_name),
        TEST(installed_fonts_match_by_name_or_kind),
        TEST(installed_fonts_lend_what_the_chosen_one_lacks),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

/* Vertex and index buffers: creation, and what each kind of lock means for draws that are still queued. */
#include <string.h>

#include "tests/support/objects.h"

enum { QUAD_BYTES = 4 * sizeof(ScreenVertex) };

static IDirect3DVertexBuffer9 *make_buffer(DWORD usage, D3DPOOL pool)
{
    IDirect3DVertexBuffer9 *buffer = nullptr;
    DEVICE(CreateVertexBuffer, 2 * QUAD_BYTES, usage, SCREEN_FVF, pool, &buffer, nullptr);
    return canvas_keep(buffer);
}

/* Writes a stripe of the canvas into one half of the buffer, and draws it. Returns where the lock led. */
static void *draw_stripe(IDirect3DVertexBuffer9 *buffer, UINT half, DWORD flags, float left, D3DCOLOR colour)
{
    const ScreenVertex quad[] = {
        {left, 0, 0, 1, colour}, {left + 8, 0, 0, 1, colour}, {left, 64, 0, 1, colour}, {left + 8, 64, 0, 1, colour}};
    void *memory = nullptr;
    CALL(buffer, Lock, half * QUAD_BYTES, QUAD_BYTES, &memory, flags);
    memcpy(memory, quad, sizeof quad);
    CALL(buffer, Unlock);
    DEVICE(SetFVF, SCREEN_FVF);
    DEVICE(SetStreamSource, 0, buffer, 0, sizeof(ScreenVertex));
    DEVICE(DrawPrimitive, D3DPT_TRIANGLESTRIP, half * 4, 2);
    return memory;
}

static void buffers_describe_themselves(void **state)
{
    D3DVERTEXBUFFER_DESC vertices;
    D3DINDEXBUFFER_DESC indices;
    IDirect3DVertexBuffer9 *vertex_buffer = make_buffer(D3DUSAGE_WRITEONLY, D3DPOOL_MANAGED);
    IDirect3DIndexBuffer9 *index_buffer = canvas_indices((uint32_t[]){1, 2, 3}, 12, D3DFMT_INDEX32);
    CALL(vertex_buffer, GetDesc, &vertices);
    CALL(index_buffer, GetDesc, &indices);
    assert_true(vertices.Format == D3DFMT_VERTEXDATA && vertices.Type == D3DRTYPE_VERTEXBUFFER);
    assert_true(vertices.Usage == D3DUSAGE_WRITEONLY && vertices.Size == 2 * QUAD_BYTES && vertices.FVF == SCREEN_FVF);
    assert_true(indices.Format == D3DFMT_INDEX32 && indices.Size == 12 && indices.Pool == D3DPOOL_MANAGED);
}

static void bad_requests_are_refused(void **state)
{
    IDirect3DVertexBuffer9 *vertices = nullptr;
    IDirect3DIndexBuffer9 *indices = nullptr;
    HANDLE handle = nullptr;
    assert_refused(TRY_DEVICE(CreateVertexBuffer, 0, 0, 0, D3DPOOL_DEFAULT, &vertices, nullptr), "Length");
    assert_refused(TRY_DEVICE(CreateVertexBuffer, 4, 0, 0, D3DPOOL_SCRATCH, &vertices, nullptr), "SCRATCH");
    assert_refused(TRY_DEVICE(CreateVertexBuffer, 4, D3DUSAGE_DYNAMIC, 0, D3DPOOL_MANAGED, &vertices, nullptr),
                   "DYNAMIC");
    assert_refused(TRY_DEVICE(CreateVertexBuffer, 4, D3DUSAGE_RENDERTARGET, 0, 0, &vertices, nullptr),
                   "not for buffers");
    assert_refused(TRY_DEVICE(CreateIndexBuffer, 4, 0, D3DFMT_L16, D3DPOOL_DEFAULT, &indices, nullptr), "Format");
    assert_rejected(TRY_DEVICE(CreateVertexBuffer, 4, 0, 0, D3DPOOL_DEFAULT, &vertices, &handle), E_NOTIMPL, "pShared");
    assert_rejected(TRY_DEVICE(CreateVertexBuffer, 3U << 30, 0, 0, D3DPOOL_DEFAULT, &vertices, nullptr),
                    D3DERR_OUTOFVIDEOMEMORY, "left");
}

static void memory_is_aligned_and_locks_nest(void **state)
{
    IDirect3DVertexBuffer9 *buffer = make_buffer(0, D3DPOOL_DEFAULT);
    void *whole = nullptr, *part = nullptr;
    CALL(buffer, Lock, 0, 0, &whole, 0);
    CALL(buffer, Lock, 12, 4, &part, D3DLOCK_DISCARD);
    assert_int_equal((uintptr_t)whole % 16, 0);
    assert_ptr_equal(part, (char *)whole + 12);
    assert_refused(TRY_CALL(buffer, Lock, 2 * QUAD_BYTES + 1, 0, &part, 0), "OffsetToLock");
    for (int i = 0; i < 3; i++)
        CALL(buffer, Unlock);
}

static void rewriting_a_buffer_leaves_earlier_draws_alone(void **state)
{
    static const DWORD flags[] = {0, D3DLOCK_DISCARD};
    for (D3DPOOL pool = D3DPOOL_DEFAULT; pool <= D3DPOOL_SYSTEMMEM; pool++) {
        for (size_t i = 0; i < COUNT_OF(flags); i++) {
            IDirect3DVertexBuffer9 *buffer = make_buffer(pool == D3DPOOL_MANAGED ? 0 : D3DUSAGE_DYNAMIC, pool);
            canvas_clear();
            draw_stripe(buffer, 0, flags[i], 0, RED);
            draw_stripe(buffer, 1, D3DLOCK_NOOVERWRITE, 8, GREEN);
            draw_stripe(buffer, 0, flags[i], 16, BLUE);
            assert_pixel(4, 4, RED);
            assert_pixel(12, 4, GREEN);
            assert_pixel(20, 4, BLUE);
        }
    }
}

static void software_and_system_buffers_keep_their_address_and_contents(void **state)
{
    IDirect3DVertexBuffer9 *buffers[] = {make_buffer(D3DUSAGE_DYNAMIC, D3DPOOL_SYSTEMMEM),
                                         make_buffer(D3DUSAGE_DYNAMIC | D3DUSAGE_SOFTWAREPROCESSING, D3DPOOL_DEFAULT)};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        const ScreenVertex *first = draw_stripe(buffers[i], 0, D3DLOCK_DISCARD, 0, RED);
        const ScreenVertex *second = draw_stripe(buffers[i], 1, D3DLOCK_DISCARD, 8, GREEN);
        assert_ptr_equal(second, first + 4);
        assert_int_equal(first->colour, RED);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(buffers_describe_themselves),
        CANVAS_TEST(bad_requests_are_refused),
        CANVAS_TEST(memory_is_aligned_and_locks_nest),
        CANVAS_TEST(rewriting_a_buffer_leaves_earlier_draws_alone),
        CANVAS_TEST(software_and_system_buffers_keep_their_address_and_contents),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

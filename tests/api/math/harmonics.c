/* Spherical harmonics, checked as the functions on the sphere that they stand for. */
#include "tests/api/math/checks.h"
#include "tests/support/canvas.h"

enum { MOST = D3DXSH_MAXORDER * D3DXSH_MAXORDER };

static float value_at(const float *coefficients, UINT order, D3DXVECTOR3 direction)
{
    float basis[MOST];
    return D3DXSHDot(order, coefficients, D3DXSHEvalDirection(basis, order, &direction));
}

static void each_band_has_a_constant_energy(void **state)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        float basis[MOST];
        const D3DXVECTOR3 direction = random_direction();
        D3DXSHEvalDirection(basis, D3DXSH_MAXORDER, &direction);
        assert_near(basis[3], -0.4886025 * direction.x);
        for (UINT order = 1; order <= D3DXSH_MAXORDER; order++)
            assert_near(D3DXSHDot(order, basis, basis), order * order / (4 * D3DX_PI));
    }
}

static void a_rotated_function_follows_its_directions(void **state)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        const UINT order = 2 + trial % 5;
        const D3DXQUATERNION turn = random_rotation();
        const D3DXVECTOR3 before = random_direction();
        float function[MOST], turned[MOST];
        D3DXMATRIX m;
        D3DXVECTOR3 after;
        random_floats(function, MOST);
        D3DXSHRotate(turned, order, D3DXMatrixRotationQuaternion(&m, &turn), function);
        assert_near(value_at(turned, order, *D3DXVec3TransformNormal(&after, &before, &m)),
                    value_at(function, order, before));
        D3DXSHRotateZ(turned, order, turn.x, function);
        D3DXVec3TransformNormal(&after, &before, D3DXMatrixRotationZ(&m, turn.x));
        assert_near(value_at(turned, order, after), value_at(function, order, before));
    }
}

static FLOAT *(WINAPI *const multiply[])(FLOAT *, const FLOAT *, const FLOAT *) = {
    [2] = D3DXSHMultiply2, D3DXSHMultiply3, D3DXSHMultiply4, D3DXSHMultiply5, D3DXSHMultiply6};

static void a_product_that_fits_is_exact(void **state)
{
    float a[MOST] = {}, b[MOST] = {}, product[MOST];
    random_floats(a, 16);
    random_floats(b, 9);
    D3DXSHMultiply6(product, a, b);
    for (int trial = 0; trial < TRIALS; trial++) {
        const D3DXVECTOR3 at = random_direction();
        assert_near(value_at(product, 6, at), value_at(a, 6, at) * value_at(b, 6, at));
    }
}

static void a_lower_order_product_is_the_start_of_the_highest(void **state)
{
    for (UINT order = 2; order < D3DXSH_MAXORDER; order++) {
        float a[MOST] = {}, b[MOST] = {}, low[MOST], high[MOST];
        random_floats(a, order * order);
        random_floats(b, order * order);
        multiply[order](low, a, b);
        multiply[D3DXSH_MAXORDER](high, a, b);
        assert_all_near(low, high, order * order);
    }
}

/* The brightness of a white surface that faces `normal`. */
static float lit(const float *light, D3DXVECTOR3 normal)
{
    static const float response[D3DXSH_MAXORDER] = {1, 2.0f / 3, 0.25f, 0, -1.0f / 24, 0};
    float diffuse[MOST];
    for (int band = 0; band < D3DXSH_MAXORDER; band++)
        for (int i = band * band; i < (band + 1) * (band + 1); i++)
            diffuse[i] = light[i] * response[band];
    return value_at(diffuse, D3DXSH_MAXORDER, normal);
}

static void lights_have_their_stated_brightness(void **state)
{
    const D3DXVECTOR3 up = random_direction(), distant = {4 * up.x, 4 * up.y, 4 * up.z};
    float red[MOST], blue[MOST], sum[MOST];
    assert_ok(D3DXSHEvalDirectionalLight(6, &up, 2, 0, 3, red, nullptr, blue));
    assert_near(lit(D3DXSHAdd(sum, 6, red, D3DXSHScale(blue, 6, blue, 2)), up), 8);
    assert_ok(D3DXSHEvalConeLight(6, &up, 0.5f, 1, 0, 0, red, nullptr, nullptr));
    assert_true(fabsf(lit(red, up) - 1) < 0.03f);
    assert_ok(D3DXSHEvalSphericalLight(6, &distant, 2, 1, 0, 0, red, nullptr, nullptr));
    assert_true(fabsf(lit(red, up) - 0.25f) < 0.01f);
    assert_ok(D3DXSHEvalHemisphereLight(6, &up, (D3DXCOLOR){1, 0, 0, 0}, (D3DXCOLOR){0, 0, 1, 0}, red, nullptr, blue));
    assert_near(lit(red, up) - lit(blue, up), 1);
    assert_hr(D3DXSHEvalConeLight(6, &up, 0.5f, 1, 1, 1, nullptr, nullptr, blue), D3DERR_INVALIDCALL);
}

static void WINAPI paint_direction(D3DXVECTOR4 *colour, const D3DXVECTOR3 *position, const D3DXVECTOR3 *size,
                                   void *user)
{
    D3DXVec3Normalize((D3DXVECTOR3 *)colour, position);
    colour->w = 1;
}

static void a_projected_cube_map_gives_its_colours_back(void **state)
{
    IDirect3DCubeTexture9 *cube;
    float channels[3][MOST];
    DEVICE(CreateCubeTexture, 16, 1, 0, D3DFMT_A32B32G32R32F, D3DPOOL_MANAGED, &cube, nullptr);
    assert_ok(D3DXFillCubeTexture(canvas_keep(cube), paint_direction, nullptr));
    assert_ok(D3DXSHProjectCubeMap(3, cube, channels[0], channels[1], channels[2]));
    const D3DXVECTOR3 at = random_direction();
    assert_is(&at, value_at(channels[0], 3, at), value_at(channels[1], 3, at), value_at(channels[2], 3, at));
    assert_hr(D3DXSHProjectCubeMap(7, cube, channels[0], nullptr, nullptr), D3DERR_INVALIDCALL);
}

/* 0x7c00 is infinity to IEEE, and 65536 to D3DX. */
static void an_even_cube_of_halves_projects_to_one_coefficient(void **state)
{
    IDirect3DCubeTexture9 *cube;
    DEVICE(CreateCubeTexture, 1, 1, 0, D3DFMT_R16F, D3DPOOL_MANAGED, &cube, nullptr);
    for (D3DCUBEMAP_FACES face = 0; face < 6; face++) {
        D3DLOCKED_RECT locked;
        assert_ok(IDirect3DCubeTexture9_LockRect(cube, face, 0, &locked, nullptr, 0));
        *(WORD *)locked.pBits = 0x7c00;
        assert_ok(IDirect3DCubeTexture9_UnlockRect(cube, face, 0));
    }
    float red[4];
    assert_ok(D3DXSHProjectCubeMap(2, canvas_keep(cube), red, nullptr, nullptr));
    assert_true(fabsf(red[0] / 65536 - 2 * sqrtf(D3DX_PI)) < 1e-5f);
    assert_true(fabsf(red[1]) + fabsf(red[2]) + fabsf(red[3]) < 0.1f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_band_has_a_constant_energy),
        cmocka_unit_test(a_rotated_function_follows_its_directions),
        cmocka_unit_test(a_product_that_fits_is_exact),
        cmocka_unit_test(a_lower_order_product_is_the_start_of_the_highest),
        cmocka_unit_test(lights_have_their_stated_brightness),
        CANVAS_TEST(a_projected_cube_map_gives_its_colours_back),
        CANVAS_TEST(an_even_cube_of_halves_projects_to_one_coefficient),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

/* The array forms give the bits of the single ones, at any stride, and whatever the caller's rounding mode. */
#include "tests/api/math/checks.h"

#include <fenv.h>
#include <stdlib.h>

enum { MOST = 21 };

static const D3DVIEWPORT9 viewport = {3, 4, 640, 480, 0, 1};

/* Buffers end with their last element, so that a sanitizer sees any access beyond it. */
#define CHECK_ARRAY(name, Out, In, ...)                                                                           \
    for (UINT count = 1; count <= MOST; count++) {                                                                \
        const UINT stride = sizeof(In) + 4 * (count % 3), out_stride = sizeof(Out) + 4 * (count % 2);             \
        const size_t size = (count - 1) * stride + sizeof(In), out_size = (count - 1) * out_stride + sizeof(Out); \
        char *in = malloc(size), *many = calloc(out_size, 1), *singly = calloc(out_size, 1);                      \
        random_floats(in, size / sizeof(float));                                                                  \
        assert_ptr_equal(name##Array((Out *)many, out_stride, (In *)in, stride, __VA_ARGS__, count), many);       \
        for (size_t i = 0; i < count; i++)                                                                        \
            name((Out *)(singly + i * out_stride), (In *)(in + i * stride), __VA_ARGS__);                         \
        assert_memory_equal(many, singly, out_size);                                                              \
        free(in);                                                                                                 \
        free(many);                                                                                               \
        free(singly);                                                                                             \
    }

static void arrays_equal_single_calls(void **state)
{
    D3DXMATRIX m;
    random_floats(&m, 16);
    CHECK_ARRAY(D3DXVec2Transform, D3DXVECTOR4, D3DXVECTOR2, &m)
    CHECK_ARRAY(D3DXVec2TransformCoord, D3DXVECTOR2, D3DXVECTOR2, &m)
    CHECK_ARRAY(D3DXVec2TransformNormal, D3DXVECTOR2, D3DXVECTOR2, &m)
    CHECK_ARRAY(D3DXVec3Transform, D3DXVECTOR4, D3DXVECTOR3, &m)
    CHECK_ARRAY(D3DXVec3TransformCoord, D3DXVECTOR3, D3DXVECTOR3, &m)
    CHECK_ARRAY(D3DXVec3TransformNormal, D3DXVECTOR3, D3DXVECTOR3, &m)
    CHECK_ARRAY(D3DXVec4Transform, D3DXVECTOR4, D3DXVECTOR4, &m)
    CHECK_ARRAY(D3DXPlaneTransform, D3DXPLANE, D3DXPLANE, &m)
    CHECK_ARRAY(D3DXVec3Project, D3DXVECTOR3, D3DXVECTOR3, &viewport, &m, nullptr, &m)
    CHECK_ARRAY(D3DXVec3Unproject, D3DXVECTOR3, D3DXVECTOR3, &viewport, nullptr, &m, nullptr)
}

static void an_array_transforms_in_place(void **state)
{
    D3DXMATRIX m;
    D3DXVECTOR3 points[MOST];
    for (int i = 0; i < MOST; i++)
        points[i] = (D3DXVECTOR3){(float)i, 1, 2};
    D3DXVec3TransformCoordArray(points, sizeof *points, points, sizeof *points, D3DXMatrixTranslation(&m, 1, 2, 3),
                                MOST);
    for (int i = 0; i < MOST; i++)
        assert_is(&points[i], (float)i + 1, 3, 5);
}

static void every_half_survives_a_round_trip(void **state)
{
    enum { ALL = 1 << 16 };
    static D3DXFLOAT16 halves[ALL], back[ALL];
    static float floats[ALL];
    for (int i = 0; i < ALL; i++)
        halves[i].value = (WORD)i;
    D3DXFloat32To16Array(back, D3DXFloat16To32Array(floats, halves, ALL), ALL);
    assert_memory_equal(back, halves, sizeof halves);
    assert_true(floats[1] == 0x1p-24f && floats[0x3c00] == 1 && floats[0xc100] == -2.5f && floats[0x7fff] == 131008);
}

static void halves_round_to_even_and_saturate(void **state)
{
    const float in[] = {1 + 0x1p-11f, 1 + 0x3p-11f, 1 + 0x1.01p-11f, 0x1p-25f, 0x3p-25f, 1e9f, -INFINITY, NAN, -0.0f};
    const WORD expected[] = {0x3c00, 0x3c02, 0x3c01, 0, 2, 0x7fff, 0xffff, 0x7fff, 0x8000};
    D3DXFLOAT16 out[COUNT_OF(in)];
    assert_memory_equal(D3DXFloat32To16Array(out, in, COUNT_OF(in)), expected, sizeof expected);
}

typedef struct Results {
    D3DXMATRIX matrices[7];
    D3DXQUATERNION rotations[3];
    D3DXVECTOR3 points[MOST];
    float numbers[2], harmonics[2][36];
} Results;

static void compute(Results *r, const D3DXMATRIX *m, const float *in)
{
    const D3DXVECTOR3 *v = (const D3DXVECTOR3 *)in;
    D3DXMatrixInverse(&r->matrices[0], nullptr, m);
    D3DXMatrixMultiply(&r->matrices[1], m, m);
    D3DXMatrixRotationYawPitchRoll(&r->matrices[2], in[0], in[1], in[2]);
    D3DXMatrixPerspectiveFovLH(&r->matrices[3], in[0], in[1], in[2], in[3]);
    D3DXMatrixPerspectiveOffCenterRH(&r->matrices[4], in[0], in[1], in[2], in[3], in[4], in[5]);
    D3DXMatrixOrthoOffCenterLH(&r->matrices[5], in[0], in[1], in[2], in[3], in[4], in[5]);
    D3DXMatrixLookAtLH(&r->matrices[6], &v[0], &v[1], &v[2]);
    D3DXQuaternionRotationAxis(&r->rotations[0], v, in[4]);
    D3DXQuaternionRotationMatrix(&r->rotations[1], &r->matrices[2]);
    D3DXQuaternionSlerp(&r->rotations[2], &r->rotations[0], &r->rotations[1], in[5]);
    D3DXVec3ProjectArray(r->points, sizeof *v, v, sizeof *v, &viewport, m, nullptr, nullptr, MOST);
    D3DXVec3Hermite(&r->points[0], &v[0], &v[1], &v[2], &v[3], in[20]);
    D3DXVec3BaryCentric(&r->points[1], &v[0], &v[1], &v[2], in[20], in[21]);
    r->numbers[0] = D3DXMatrixDeterminant(m);
    r->numbers[1] = D3DXSHDot(6, in, in);
    D3DXSHMultiply6(r->harmonics[0], in, in + 1);
    D3DXSHRotate(r->harmonics[1], 6, &r->matrices[2], in);
}

static void the_rounding_mode_changes_nothing_and_is_kept(void **state)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        float in[3 * MOST];
        D3DXMATRIX m;
        Results nearest, upward;
        random_floats(in, COUNT_OF(in));
        random_floats(&m, 16);
        compute(&nearest, &m, in);
        fesetround(FE_UPWARD);
        compute(&upward, &m, in);
        volatile float tiny = 0x1p-40f, sum = 1 + tiny;
        fesetround(FE_TONEAREST);
        assert_true(sum > 1);
        assert_memory_equal(&upward, &nearest, sizeof nearest);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrays_equal_single_calls),
        cmocka_unit_test(an_array_transforms_in_place),
        cmocka_unit_test(every_half_survives_a_round_trip),
        cmocka_unit_test(halves_round_to_even_and_saturate),
        cmocka_unit_test(the_rounding_mode_changes_nothing_and_is_kept),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

/* Matrices, cameras, quaternions, planes, curves and colours, checked by what they must do to points. */
#include "tests/api/math/checks.h"

static D3DXVECTOR3 moved(D3DXVECTOR3 point, const D3DXMATRIX *matrix)
{
    return *D3DXVec3TransformCoord(&point, &point, matrix);
}

#define assert_moves(matrix, x, y, z, ...)                                \
    do {                                                                  \
        const D3DXVECTOR3 result = moved((D3DXVECTOR3){x, y, z}, matrix); \
        assert_is(&result, __VA_ARGS__);                                  \
    } while (0)

static void rotations_are_left_handed(void **state)
{
    D3DXMATRIX m;
    assert_moves(D3DXMatrixRotationX(&m, D3DX_PI / 2), 0, 1, 0, 0, 0, 1);
    assert_moves(D3DXMatrixRotationY(&m, D3DX_PI / 2), 0, 0, 1, 1, 0, 0);
    assert_moves(D3DXMatrixRotationZ(&m, D3DX_PI / 2), 1, 0, 0, 0, 1, 0);
    assert_moves(D3DXMatrixRotationAxis(&m, &(D3DXVECTOR3){2, 2, 2}, 2 * D3DX_PI / 3), 1, 0, 0, 0, 1, 0);
    /* Roll comes first, then pitch, then yaw. */
    assert_moves(D3DXMatrixRotationYawPitchRoll(&m, D3DX_PI / 2, D3DX_PI / 2, D3DX_PI / 2), 0, 1, 0, 0, 0, 1);
}

static void a_product_applies_its_first_factor_first(void **state)
{
    D3DXMATRIX scale, shift, transposed;
    D3DXMatrixScaling(&scale, 2, 3, 4);
    D3DXMatrixTranslation(&shift, 1, 1, 1);
    D3DXMatrixMultiplyTranspose(&transposed, &scale, &shift);
    assert_moves(D3DXMatrixMultiply(&scale, &scale, &shift), 1, 1, 1, 3, 4, 5);
    assert_memory_equal(D3DXMatrixTranspose(&transposed, &transposed), &scale, sizeof scale);
}

static void the_inverse_undoes_a_matrix(void **state)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        D3DXMATRIX m, inverse, identity;
        float determinant;
        random_floats(&m, 16);
        for (int i = 0; i < 4; i++)
            m.m[i][i] += 4;
        assert_ptr_equal(D3DXMatrixInverse(&inverse, &determinant, &m), &inverse);
        assert_near(determinant * D3DXMatrixDeterminant(&inverse), 1);
        D3DXMatrixMultiply(&m, &m, &inverse);
        D3DXMatrixIdentity(&identity);
        assert_all_near(&m, &identity, 16);
    }
}

static void a_singular_matrix_has_no_inverse(void **state)
{
    D3DXMATRIX flat, out = {._11 = 7};
    assert_null(D3DXMatrixInverse(&out, nullptr, D3DXMatrixScaling(&flat, 1, 0, 1)));
    assert_near(out._11, 7);
}

static void decomposing_recovers_the_parts(void **state)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        const D3DXVECTOR3 scale = {2 + random_float(), 2, 0.5f}, shift = random_vector();
        const D3DXQUATERNION turn = random_rotation();
        D3DXMATRIX m;
        D3DXVECTOR3 found_scale, found_shift;
        D3DXQUATERNION found_turn;
        D3DXMatrixTransformation(&m, nullptr, nullptr, &scale, nullptr, &turn, &shift);
        assert_ok(D3DXMatrixDecompose(&found_scale, &found_turn, &found_shift, &m));
        assert_all_near(&found_scale, &scale, 3);
        assert_all_near(&found_shift, &shift, 3);
        assert_near(fabsf(D3DXQuaternionDot(&found_turn, &turn)), 1);
    }
}

static void transformations_turn_about_their_centres(void **state)
{
    D3DXMATRIX m;
    const D3DXVECTOR2 centre = {1, 1}, shift = {10, 0};
    assert_moves(D3DXMatrixAffineTransformation2D(&m, 2, &centre, D3DX_PI / 2, &shift), 1, 0, 5, 12, 2, 5);
    assert_moves(D3DXMatrixTransformation2D(&m, &centre, D3DX_PI / 2, &(D3DXVECTOR2){3, 1}, nullptr, 0, nullptr), 2, 2,
                 0, 2, 4, 0);
}

static void cameras_map_the_view_volume_to_clip_space(void **state)
{
    D3DXMATRIX m;
    const D3DXVECTOR3 eye = {5, 0, 0}, at = {0, 0, 0}, up = {0, 1, 0};
    assert_moves(D3DXMatrixLookAtLH(&m, &eye, &at, &up), 0, 2, 1, 1, 2, 5);
    assert_moves(D3DXMatrixLookAtRH(&m, &eye, &at, &up), 0, 2, 1, -1, 2, -5);
    assert_moves(D3DXMatrixPerspectiveFovLH(&m, D3DX_PI / 2, 2, 1, 9), 18, 9, 9, 1, 1, 1);
    assert_moves(D3DXMatrixPerspectiveFovRH(&m, D3DX_PI / 2, 2, 1, 9), -2, 1, -1, -1, 1, 0);
    assert_moves(D3DXMatrixPerspectiveLH(&m, 4, 2, 1, 9), 2, -1, 1, 1, -1, 0);
    assert_moves(D3DXMatrixPerspectiveRH(&m, 4, 2, 1, 9), 2, -1, -1, 1, -1, 0);
    assert_moves(D3DXMatrixPerspectiveOffCenterLH(&m, 1, 3, 2, 6, 1, 9), 1, 6, 1, -1, 1, 0);
    assert_moves(D3DXMatrixPerspectiveOffCenterRH(&m, 1, 3, 2, 6, 1, 9), 27, 18, -9, 1, -1, 1);
    assert_moves(D3DXMatrixOrthoLH(&m, 4, 2, 1, 9), 2, 1, 5, 1, 1, 0.5f);
    assert_moves(D3DXMatrixOrthoRH(&m, 4, 2, 1, 9), 2, 1, -9, 1, 1, 1);
    assert_moves(D3DXMatrixOrthoOffCenterLH(&m, 0, 640, 480, 0, 0, 1), 0, 0, 1, -1, 1, 1);
    assert_moves(D3DXMatrixOrthoOffCenterRH(&m, 0, 640, 480, 0, 0, 1), 640, 480, -1, 1, -1, 1);
}

static void unprojecting_undoes_projecting(void **state)
{
    const D3DVIEWPORT9 viewport = {10, 20, 200, 100, 0.25f, 0.75f};
    D3DXMATRIX projection, view;
    D3DXMatrixPerspectiveFovLH(&projection, D3DX_PI / 2, 2, 1, 9);
    D3DXMatrixTranslation(&view, 0, 0, 1);
    D3DXVECTOR3 point = {-2, 1, 0};
    D3DXVec3Project(&point, &point, &viewport, &projection, &view, nullptr);
    assert_is(&point, 10, 20, 0.25f);
    D3DXVec3Unproject(&point, &point, &viewport, &projection, &view, nullptr);
    assert_is(&point, -2, 1, 0);
}

static void quaternions_agree_with_matrices(void **state)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        const D3DXVECTOR3 angles = random_vector(), axis = random_vector();
        D3DXQUATERNION a, b, back;
        D3DXMATRIX first, second, both;
        D3DXQuaternionRotationYawPitchRoll(&a, 3 * angles.x, 3 * angles.y, 3 * angles.z);
        D3DXMatrixRotationYawPitchRoll(&first, 3 * angles.x, 3 * angles.y, 3 * angles.z);
        D3DXQuaternionRotationAxis(&b, &axis, 2);
        D3DXMatrixMultiply(&first, &first, D3DXMatrixRotationAxis(&second, &axis, 2));
        D3DXMatrixRotationQuaternion(&both, D3DXQuaternionMultiply(&a, &a, &b));
        assert_all_near(&both, &first, 16);
        assert_near(fabsf(D3DXQuaternionDot(D3DXQuaternionRotationMatrix(&back, &both), &a)), 1);
        D3DXQuaternionExp(&back, D3DXQuaternionLn(&back, &b));
        D3DXQuaternionMultiply(&back, &back, D3DXQuaternionInverse(&b, &b));
        assert_is(&back, 0, 0, 0, 1);
    }
}

static void interpolated_rotations_take_the_short_way(void **state)
{
    const D3DXVECTOR3 axis = {0, 1, 0};
    D3DXQUATERNION keys[4], a, b, c, out;
    for (int i = 0; i < 4; i++)
        D3DXQuaternionRotationAxis(&keys[i], &axis, 0.5f * (float)i);
    const D3DXQUATERNION opposite = {-keys[2].x, -keys[2].y, -keys[2].z, -keys[2].w};
    D3DXQuaternionSlerp(&out, &keys[0], &opposite, 0.5f);
    assert_all_near(&out, &keys[1], 4);
    D3DXQuaternionBaryCentric(&out, &keys[0], &keys[1], &keys[3], 0.5f, 0.5f);
    assert_all_near(&out, &keys[2], 4);

    float angle;
    D3DXQuaternionSquadSetup(&a, &b, &c, &keys[0], &keys[1], &keys[2], &keys[3]);
    D3DXQuaternionToAxisAngle(D3DXQuaternionSquad(&out, &keys[1], &a, &b, &c, 0.25f), nullptr, &angle);
    assert_near(angle, 0.625);
}

static void planes_mirror_cut_and_catch_shadows(void **state)
{
    D3DXPLANE floor;
    D3DXMATRIX m;
    D3DXVECTOR3 hit;
    D3DXPlaneFromPoints(&floor, &(D3DXVECTOR3){0, 1, 0}, &(D3DXVECTOR3){0, 1, 3}, &(D3DXVECTOR3){3, 1, 0});
    assert_is(&floor, 0, 1, 0, -1);
    assert_moves(D3DXMatrixReflect(&m, &floor), 1, 4, 2, 1, -2, 2);
    assert_moves(D3DXMatrixShadow(&m, &(D3DXVECTOR4){0, 5, 0, 1}, &floor), 1, 3, 0, 2, 1, 0);
    assert_non_null(D3DXPlaneIntersectLine(&hit, &floor, &(D3DXVECTOR3){0, 3, 0}, &(D3DXVECTOR3){1, 2, 0}));
    assert_is(&hit, 2, 1, 0);
    assert_null(D3DXPlaneIntersectLine(&hit, &floor, &(D3DXVECTOR3){0, 3, 0}, &(D3DXVECTOR3){1, 3, 0}));
    D3DXPlaneFromPointNormal(&floor, &hit, &(D3DXVECTOR3){2, 0, 0});
    D3DXPlaneNormalize(&floor, &floor);
    assert_is(&floor, 1, 0, 0, -2);
}

static void curves_pass_through_their_points(void **state)
{
    const D3DXVECTOR2 p[4] = {{0, 0}, {1, 1}, {2, 4}, {3, 9}};
    D3DXVECTOR2 out;
    D3DXVec2CatmullRom(&out, &p[0], &p[1], &p[2], &p[3], 0.5f);
    assert_is(&out, 1.5f, 2.25f);
    D3DXVec2Hermite(&out, &p[1], &(D3DXVECTOR2){1, 2}, &p[2], &(D3DXVECTOR2){1, 4}, 0.5f);
    assert_is(&out, 1.5f, 2.25f);
    D3DXVec2BaryCentric(&out, &p[1], &p[2], &p[3], 0.5f, 0.25f);
    assert_is(&out, 2, 4.5f);
    D3DXVec2Normalize(&out, &p[0]);
    assert_is(&out, 0, 0);

    const D3DXVECTOR4 q[4] = {{0, 0, 5, 0}, {1, 1, 5, -2}, {2, 4, 5, -4}, {3, 9, 5, -6}};
    D3DXVECTOR4 wide;
    D3DXVECTOR3 point;
    assert_is(D3DXVec4CatmullRom(&wide, &q[0], &q[1], &q[2], &q[3], 0.5f), 1.5f, 2.25f, 5, -3);
    assert_is(D3DXVec4Hermite(&wide, &q[1], &(D3DXVECTOR4){1, 2, 0, -2}, &q[2], &(D3DXVECTOR4){1, 4, 0, -2}, 0.5f),
              1.5f, 2.25f, 5, -3);
    assert_is(D3DXVec4BaryCentric(&wide, &q[1], &q[2], &q[3], 0.5f, 0.25f), 2, 4.5f, 5, -4);
    assert_is(D3DXVec4Normalize(&wide, &(D3DXVECTOR4){2, -2, 2, 2}), 0.5f, -0.5f, 0.5f, 0.5f);
    D3DXVec3CatmullRom(&point, (const void *)&q[0], (const void *)&q[1], (const void *)&q[2], (const void *)&q[3],
                       0.5f);
    assert_is(&point, 1.5f, 2.25f, 5);
}

static void the_cross_product_of_three_is_at_right_angles(void **state)
{
    D3DXVECTOR4 v[3], cross;
    random_floats(v, 12);
    D3DXVec4Cross(&cross, &v[0], &v[1], &v[2]);
    assert_true(D3DXVec4Length(&cross) > 0.01f);
    for (int i = 0; i < 3; i++)
        assert_near(D3DXVec4Dot(&cross, &v[i]), 0);
}

static void colours_move_about_grey(void **state)
{
    D3DXCOLOR colour = {1, 0, 0, 0.5f};
    D3DXColorAdjustContrast(&colour, &colour, 0.5f);
    assert_is(&colour, 0.75f, 0.25f, 0.25f, 0.5f);
    D3DXColorAdjustSaturation(&colour, &colour, 0);
    assert_is(&colour, 0.35625f, 0.35625f, 0.35625f, 0.5f);
    assert_near(D3DXFresnelTerm(1, 1.5f), 0.04);
}

static void the_stack_keeps_each_level(void **state)
{
    ID3DXMatrixStack *stack;
    assert_ok(D3DXCreateMatrixStack(0, &stack));
    for (int depth = 0; depth < 100; depth++) {
        assert_ok(ID3DXMatrixStack_Push(stack));
        assert_ok(ID3DXMatrixStack_Translate(stack, 1, 0, 0));
    }
    assert_ok(ID3DXMatrixStack_ScaleLocal(stack, 2, 2, 2));
    assert_moves(ID3DXMatrixStack_GetTop(stack), 1, 1, 0, 102, 2, 0);
    assert_ok(ID3DXMatrixStack_Scale(stack, 2, 2, 2));
    assert_moves(ID3DXMatrixStack_GetTop(stack), 1, 1, 0, 204, 4, 0);
    for (int depth = 0; depth < 105; depth++)
        assert_ok(ID3DXMatrixStack_Pop(stack));
    assert_true(D3DXMatrixIsIdentity(ID3DXMatrixStack_GetTop(stack)));
    assert_hr(ID3DXMatrixStack_LoadMatrix(stack, nullptr), D3DERR_INVALIDCALL);
    assert_int_equal(ID3DXMatrixStack_Release(stack), 0);
}

static void a_local_step_of_the_stack_comes_first(void **state)
{
    const D3DXVECTOR3 z_axis = {0, 0, 1};
    ID3DXMatrixStack *stack;
    assert_ok(D3DXCreateMatrixStack(0, &stack));
    assert_ok(ID3DXMatrixStack_RotateAxis(stack, &z_axis, D3DX_PI / 2));
    assert_ok(ID3DXMatrixStack_TranslateLocal(stack, 5, 0, 0));
    assert_moves(ID3DXMatrixStack_GetTop(stack), 1, 0, 0, 0, 6, 0);
    assert_ok(ID3DXMatrixStack_RotateAxisLocal(stack, &z_axis, D3DX_PI / 2));
    assert_moves(ID3DXMatrixStack_GetTop(stack), 1, 0, 0, -1, 5, 0);
    assert_ok(ID3DXMatrixStack_RotateYawPitchRollLocal(stack, D3DX_PI / 2, 0, 0));
    assert_moves(ID3DXMatrixStack_GetTop(stack), 1, 0, 0, 0, 5, -1);
    assert_ok(ID3DXMatrixStack_RotateYawPitchRoll(stack, 0, D3DX_PI / 2, 0));
    assert_moves(ID3DXMatrixStack_GetTop(stack), 1, 0, 0, 0, 1, 5);
    assert_int_equal(ID3DXMatrixStack_Release(stack), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rotations_are_left_handed),
        cmocka_unit_test(a_product_applies_its_first_factor_first),
        cmocka_unit_test(the_inverse_undoes_a_matrix),
        cmocka_unit_test(a_singular_matrix_has_no_inverse),
        cmocka_unit_test(decomposing_recovers_the_parts),
        cmocka_unit_test(transformations_turn_about_their_centres),
        cmocka_unit_test(cameras_map_the_view_volume_to_clip_space),
        cmocka_unit_test(unprojecting_undoes_projecting),
        cmocka_unit_test(quaternions_agree_with_matrices),
        cmocka_unit_test(interpolated_rotations_take_the_short_way),
        cmocka_unit_test(planes_mirror_cut_and_catch_shadows),
        cmocka_unit_test(curves_pass_through_their_points),
        cmocka_unit_test(the_cross_product_of_three_is_at_right_angles),
        cmocka_unit_test(colours_move_about_grey),
        cmocka_unit_test(the_stack_keeps_each_level),
        cmocka_unit_test(a_local_step_of_the_stack_comes_first),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

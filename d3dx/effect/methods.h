/* The methods that an effect and an effect compiler share, and those of an effect that have a file of their own. */
#pragma once

#include "d3dx/effect/effect.h"

/* clang-format off */
#define EACH_BASE_METHOD(X) \
    X(GetDesc) X(GetParameterDesc) X(GetTechniqueDesc) X(GetPassDesc) X(GetFunctionDesc) X(GetParameter) \
    X(GetParameterByName) X(GetParameterBySemantic) X(GetParameterElement) X(GetTechnique) X(GetTechniqueByName) \
    X(GetPass) X(GetPassByName) X(GetFunction) X(GetFunctionByName) X(GetAnnotation) X(GetAnnotationByName) \
    X(SetValue) X(GetValue) X(SetBool) X(GetBool) X(SetBoolArray) X(GetBoolArray) X(SetInt) X(GetInt) X(SetIntArray) \
    X(GetIntArray) X(SetFloat) X(GetFloat) X(SetFloatArray) X(GetFloatArray) X(SetVector) X(GetVector) \
    X(SetVectorArray) X(GetVectorArray) X(SetMatrix) X(GetMatrix) X(SetMatrixArray) X(GetMatrixArray) \
    X(SetMatrixPointerArray) X(GetMatrixPointerArray) X(SetMatrixTranspose) X(GetMatrixTranspose) \
    X(SetMatrixTransposeArray) X(GetMatrixTransposeArray) X(SetMatrixTransposePointerArray) \
    X(GetMatrixTransposePointerArray) X(SetString) X(GetString) X(SetTexture) X(GetTexture) X(GetPixelShader) \
    X(GetVertexShader) X(SetArrayRange)
#define EACH_EFFECT_METHOD(X) \
    X(GetPool) X(SetTechnique) X(GetCurrentTechnique) X(ValidateTechnique) X(FindNextValidTechnique) \
    X(IsParameterUsed) X(Begin) X(BeginPass) X(CommitChanges) X(EndPass) X(End) X(GetDevice) X(OnLostDevice) \
    X(OnResetDevice) X(SetStateManager) X(GetStateManager) X(BeginParameterBlock) X(EndParameterBlock) \
    X(ApplyParameterBlock) X(DeleteParameterBlock) X(CloneEffect) X(SetRawValue)
/* clang-format on */

#define DECLARE_BASE_METHOD(name) typeof(*((ID3DXBaseEffectVtbl *)0)->name) effect_##name;
#define DECLARE_EFFECT_METHOD(name) typeof(*((ID3DXEffectVtbl *)0)->name) effect_##name;
EACH_BASE_METHOD(DECLARE_BASE_METHOD)
EACH_EFFECT_METHOD(DECLARE_EFFECT_METHOD)

#define METHOD_ENTRY(name) .name = effect_##name,
#define BASE_VTABLE {D3DX_IUNKNOWN_ENTRIES(ID3DXBaseEffect), EACH_BASE_METHOD(METHOD_ENTRY)}

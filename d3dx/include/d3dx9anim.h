/*
 * Frame hierarchies and keyframe animation.
 *
 * A set holds keys for named frames, timed in ticks. A controller plays sets on tracks, in seconds, blends them and
 * writes the result to registered outputs, usually the frames' matrices.
 */
#pragma once

#include <d3dx9mesh.h>

SOFT9_BEGIN_API

typedef enum _D3DXMESHDATATYPE {
    D3DXMESHTYPE_MESH = 1,
    D3DXMESHTYPE_PMESH = 2,
    D3DXMESHTYPE_PATCHMESH = 3,
    D3DXMESHTYPE_FORCE_DWORD = 0x7fffffff
} D3DXMESHDATATYPE;

typedef enum _D3DXPLAYBACK_TYPE {
    D3DXPLAY_LOOP = 0,
    D3DXPLAY_ONCE = 1,
    D3DXPLAY_PINGPONG = 2,
    D3DXPLAY_FORCE_DWORD = 0x7fffffff
} D3DXPLAYBACK_TYPE;

typedef enum _D3DXCALLBACK_SEARCH_FLAGS {
    D3DXCALLBACK_SEARCH_EXCLUDING_INITIAL_POSITION = 1,
    D3DXCALLBACK_SEARCH_BEHIND_INITIAL_POSITION = 2,
    D3DXCALLBACK_SEARCH_FORCE_DWORD = 0x7fffffff
} D3DXCALLBACK_SEARCH_FLAGS;

typedef enum _D3DXCOMPRESSION_FLAGS {
    D3DXCOMPRESS_DEFAULT = 0,
    D3DXCOMPRESS_FORCE_DWORD = 0x7fffffff
} D3DXCOMPRESSION_FLAGS;

typedef enum _D3DXPRIORITY_TYPE {
    D3DXPRIORITY_LOW = 0,
    D3DXPRIORITY_HIGH = 1,
    D3DXPRIORITY_FORCE_DWORD = 0x7fffffff
} D3DXPRIORITY_TYPE;

typedef enum _D3DXEVENT_TYPE {
    D3DXEVENT_TRACKSPEED = 0,
    D3DXEVENT_TRACKWEIGHT = 1,
    D3DXEVENT_TRACKPOSITION = 2,
    D3DXEVENT_TRACKENABLE = 3,
    D3DXEVENT_PRIORITYBLEND = 4,
    D3DXEVENT_FORCE_DWORD = 0x7fffffff
} D3DXEVENT_TYPE;

typedef enum _D3DXTRANSITION_TYPE {
    D3DXTRANSITION_LINEAR = 0,
    D3DXTRANSITION_EASEINEASEOUT = 1,
    D3DXTRANSITION_FORCE_DWORD = 0x7fffffff
} D3DXTRANSITION_TYPE;

typedef struct _D3DXMESHDATA {
    D3DXMESHDATATYPE Type;
    __extension__ union {
        ID3DXMesh *pMesh;
        ID3DXPMesh *pPMesh;
        ID3DXPatchMesh *pPatchMesh;
    };
} D3DXMESHDATA, *LPD3DXMESHDATA;

typedef struct _D3DXMESHCONTAINER {
    char *Name;
    D3DXMESHDATA MeshData;
    D3DXMATERIAL *pMaterials;
    D3DXEFFECTINSTANCE *pEffects;
    DWORD NumMaterials;
    DWORD *pAdjacency;
    ID3DXSkinInfo *pSkinInfo;
    struct _D3DXMESHCONTAINER *pNextMeshContainer;
} D3DXMESHCONTAINER, *LPD3DXMESHCONTAINER;

typedef struct _D3DXFRAME {
    char *Name;
    D3DXMATRIX TransformationMatrix;
    D3DXMESHCONTAINER *pMeshContainer;
    struct _D3DXFRAME *pFrameSibling;
    struct _D3DXFRAME *pFrameFirstChild;
} D3DXFRAME, *LPD3DXFRAME;

typedef struct _D3DXKEY_VECTOR3 {
    FLOAT Time;
    D3DXVECTOR3 Value;
} D3DXKEY_VECTOR3, *LPD3DXKEY_VECTOR3;

/* As in .x files, Value is the conjugate of the quaternion that D3DXMatrixRotationQuaternion would take. */
typedef struct _D3DXKEY_QUATERNION {
    FLOAT Time;
    D3DXQUATERNION Value;
} D3DXKEY_QUATERNION, *LPD3DXKEY_QUATERNION;

typedef struct _D3DXKEY_CALLBACK {
    FLOAT Time;
    void *pCallbackData;
} D3DXKEY_CALLBACK, *LPD3DXKEY_CALLBACK;

typedef struct _D3DXTRACK_DESC {
    D3DXPRIORITY_TYPE Priority;
    FLOAT Weight;
    FLOAT Speed;
    double Position;
    BOOL Enable;
} D3DXTRACK_DESC, *LPD3DXTRACK_DESC;

typedef struct _D3DXEVENT_DESC {
    D3DXEVENT_TYPE Type;
    UINT Track;
    double StartTime;
    double Duration;
    D3DXTRANSITION_TYPE Transition;
    __extension__ union {
        FLOAT Weight;
        FLOAT Speed;
        double Position;
        BOOL Enable;
    };
} D3DXEVENT_DESC, *LPD3DXEVENT_DESC;

/* 0 is no event. */
typedef DWORD D3DXEVENTHANDLE, *LPD3DXEVENTHANDLE;

SOFT9_DEFINE_IID(ID3DXAnimationSet, 0x698cfb3f, 0x9289, 0x4d95, 0x9a, 0x57, 0x33, 0xa9, 0x4b, 0x5a, 0x65, 0xf9);
SOFT9_DEFINE_IID(ID3DXKeyframedAnimationSet, 0xfa4e8e3a, 0x9786, 0x407d, 0x8b, 0x4c, 0x59, 0x95, 0x89, 0x37, 0x64,
                 0xaf);
SOFT9_DEFINE_IID(ID3DXCompressedAnimationSet, 0x6cc2480d, 0x3808, 0x4739, 0x9f, 0x88, 0xde, 0x49, 0xfa, 0xcd, 0x8d,
                 0x4c);
SOFT9_DEFINE_IID(ID3DXAnimationController, 0xac8948ec, 0xf86d, 0x43e2, 0x96, 0xde, 0x31, 0xfc, 0x35, 0xf9, 0x6d, 0x9e);

typedef struct ID3DXAllocateHierarchy ID3DXAllocateHierarchy, *LPD3DXALLOCATEHIERARCHY;
typedef struct ID3DXLoadUserData ID3DXLoadUserData, *LPD3DXLOADUSERDATA;
typedef struct ID3DXSaveUserData ID3DXSaveUserData, *LPD3DXSAVEUSERDATA;
typedef struct ID3DXAnimationCallbackHandler ID3DXAnimationCallbackHandler, *LPD3DXANIMATIONCALLBACKHANDLER;
typedef struct ID3DXAnimationSet ID3DXAnimationSet, *LPD3DXANIMATIONSET;
typedef struct ID3DXKeyframedAnimationSet ID3DXKeyframedAnimationSet, *LPD3DXKEYFRAMEDANIMATIONSET;
typedef struct ID3DXCompressedAnimationSet ID3DXCompressedAnimationSet, *LPD3DXCOMPRESSEDANIMATIONSET;
typedef struct ID3DXAnimationController ID3DXAnimationController, *LPD3DXANIMATIONCONTROLLER;

/* clang-format off */

/* The application implements the next four. What they are given is theirs only during the call: copy or AddRef it. */
#undef INTERFACE
#define INTERFACE ID3DXAllocateHierarchy
DECLARE_INTERFACE(ID3DXAllocateHierarchy)
{
    STDMETHOD(CreateFrame)(THIS_ const char *name, D3DXFRAME **frame) PURE;
    STDMETHOD(CreateMeshContainer)(THIS_ const char *name, const D3DXMESHDATA *mesh, const D3DXMATERIAL *materials,
                                   const D3DXEFFECTINSTANCE *effects, DWORD material_count, const DWORD *adjacency,
                                   ID3DXSkinInfo *skin, D3DXMESHCONTAINER **container) PURE;
    STDMETHOD(DestroyFrame)(THIS_ D3DXFRAME *frame) PURE;
    STDMETHOD(DestroyMeshContainer)(THIS_ D3DXMESHCONTAINER *container) PURE;
};

#undef INTERFACE
#define INTERFACE ID3DXLoadUserData
DECLARE_INTERFACE(ID3DXLoadUserData)
{
    STDMETHOD(LoadTopLevelData)(THIS_ ID3DXFileData *object) PURE;
    STDMETHOD(LoadFrameChildData)(THIS_ D3DXFRAME *frame, ID3DXFileData *object) PURE;
    STDMETHOD(LoadMeshChildData)(THIS_ D3DXMESHCONTAINER *container, ID3DXFileData *object) PURE;
};

#undef INTERFACE
#define INTERFACE ID3DXSaveUserData
DECLARE_INTERFACE(ID3DXSaveUserData)
{
    STDMETHOD(AddFrameChildData)(THIS_ const D3DXFRAME *frame, ID3DXFileSaveObject *save,
                                 ID3DXFileSaveData *parent) PURE;
    STDMETHOD(AddMeshChildData)(THIS_ const D3DXMESHCONTAINER *container, ID3DXFileSaveObject *save,
                                ID3DXFileSaveData *parent) PURE;
    STDMETHOD(AddTopLevelDataObjectsPre)(THIS_ ID3DXFileSaveObject *save) PURE;
    STDMETHOD(AddTopLevelDataObjectsPost)(THIS_ ID3DXFileSaveObject *save) PURE;
    STDMETHOD(RegisterTemplates)(THIS_ ID3DXFile *file) PURE;
    STDMETHOD(SaveTemplates)(THIS_ ID3DXFileSaveObject *save) PURE;
};

#undef INTERFACE
#define INTERFACE ID3DXAnimationCallbackHandler
DECLARE_INTERFACE(ID3DXAnimationCallbackHandler)
{
    STDMETHOD(HandleCallback)(THIS_ UINT track, void *data) PURE;
};

#define SOFT9_ID3DXANIMATIONSET_METHODS \
    SOFT9_IUNKNOWN_METHODS \
    STDMETHOD_(const char *, GetName)(THIS) PURE; \
    STDMETHOD_(double, GetPeriod)(THIS) PURE; \
    STDMETHOD_(double, GetPeriodicPosition)(THIS_ double position) PURE; \
    STDMETHOD_(UINT, GetNumAnimations)(THIS) PURE; \
    STDMETHOD(GetAnimationNameByIndex)(THIS_ UINT index, const char **name) PURE; \
    STDMETHOD(GetAnimationIndexByName)(THIS_ const char *name, UINT *index) PURE; \
    STDMETHOD(GetSRT)(THIS_ double periodic_position, UINT animation, D3DXVECTOR3 *scale, D3DXQUATERNION *rotation, \
                      D3DXVECTOR3 *translation) PURE; \
    STDMETHOD(GetCallback)(THIS_ double position, DWORD flags, double *callback_position, void **data) PURE;

/* The controller plays any object with these methods, the application's own included. */
#undef INTERFACE
#define INTERFACE ID3DXAnimationSet
DECLARE_INTERFACE_(ID3DXAnimationSet, IUnknown)
{
    SOFT9_ID3DXANIMATIONSET_METHODS
};

#undef INTERFACE
#define INTERFACE ID3DXKeyframedAnimationSet
DECLARE_INTERFACE_(ID3DXKeyframedAnimationSet, ID3DXAnimationSet)
{
    SOFT9_ID3DXANIMATIONSET_METHODS
    STDMETHOD_(D3DXPLAYBACK_TYPE, GetPlaybackType)(THIS) PURE;
    STDMETHOD_(double, GetSourceTicksPerSecond)(THIS) PURE;
    STDMETHOD_(UINT, GetNumScaleKeys)(THIS_ UINT animation) PURE;
    STDMETHOD(GetScaleKeys)(THIS_ UINT animation, D3DXKEY_VECTOR3 *keys) PURE;
    STDMETHOD(GetScaleKey)(THIS_ UINT animation, UINT index, D3DXKEY_VECTOR3 *key) PURE;
    STDMETHOD(SetScaleKey)(THIS_ UINT animation, UINT index, D3DXKEY_VECTOR3 *key) PURE;
    STDMETHOD_(UINT, GetNumRotationKeys)(THIS_ UINT animation) PURE;
    STDMETHOD(GetRotationKeys)(THIS_ UINT animation, D3DXKEY_QUATERNION *keys) PURE;
    STDMETHOD(GetRotationKey)(THIS_ UINT animation, UINT index, D3DXKEY_QUATERNION *key) PURE;
    STDMETHOD(SetRotationKey)(THIS_ UINT animation, UINT index, D3DXKEY_QUATERNION *key) PURE;
    STDMETHOD_(UINT, GetNumTranslationKeys)(THIS_ UINT animation) PURE;
    STDMETHOD(GetTranslationKeys)(THIS_ UINT animation, D3DXKEY_VECTOR3 *keys) PURE;
    STDMETHOD(GetTranslationKey)(THIS_ UINT animation, UINT index, D3DXKEY_VECTOR3 *key) PURE;
    STDMETHOD(SetTranslationKey)(THIS_ UINT animation, UINT index, D3DXKEY_VECTOR3 *key) PURE;
    STDMETHOD_(UINT, GetNumCallbackKeys)(THIS) PURE;
    STDMETHOD(GetCallbackKeys)(THIS_ D3DXKEY_CALLBACK *keys) PURE;
    STDMETHOD(GetCallbackKey)(THIS_ UINT index, D3DXKEY_CALLBACK *key) PURE;
    STDMETHOD(SetCallbackKey)(THIS_ UINT index, D3DXKEY_CALLBACK *key) PURE;
    STDMETHOD(UnregisterScaleKey)(THIS_ UINT animation, UINT index) PURE;
    STDMETHOD(UnregisterRotationKey)(THIS_ UINT animation, UINT index) PURE;
    STDMETHOD(UnregisterTranslationKey)(THIS_ UINT animation, UINT index) PURE;
    STDMETHOD(RegisterAnimationSRTKeys)(THIS_ const char *name, UINT scale_count, UINT rotation_count,
                                        UINT translation_count, const D3DXKEY_VECTOR3 *scales,
                                        const D3DXKEY_QUATERNION *rotations, const D3DXKEY_VECTOR3 *translations,
                                        DWORD *animation) PURE;
    STDMETHOD(Compress)(THIS_ DWORD flags, FLOAT lossiness, D3DXFRAME *hierarchy, ID3DXBuffer **compressed) PURE;
    STDMETHOD(UnregisterAnimation)(THIS_ UINT animation) PURE;
};

#undef INTERFACE
#define INTERFACE ID3DXCompressedAnimationSet
DECLARE_INTERFACE_(ID3DXCompressedAnimationSet, ID3DXAnimationSet)
{
    SOFT9_ID3DXANIMATIONSET_METHODS
    STDMETHOD_(D3DXPLAYBACK_TYPE, GetPlaybackType)(THIS) PURE;
    STDMETHOD_(double, GetSourceTicksPerSecond)(THIS) PURE;
    STDMETHOD(GetCompressedData)(THIS_ ID3DXBuffer **compressed) PURE;
    STDMETHOD_(UINT, GetNumCallbackKeys)(THIS) PURE;
    STDMETHOD(GetCallbackKeys)(THIS_ D3DXKEY_CALLBACK *keys) PURE;
};

#undef INTERFACE
#define INTERFACE ID3DXAnimationController
DECLARE_INTERFACE_(ID3DXAnimationController, IUnknown)
{
    SOFT9_IUNKNOWN_METHODS
    STDMETHOD_(UINT, GetMaxNumAnimationOutputs)(THIS) PURE;
    STDMETHOD_(UINT, GetMaxNumAnimationSets)(THIS) PURE;
    STDMETHOD_(UINT, GetMaxNumTracks)(THIS) PURE;
    STDMETHOD_(UINT, GetMaxNumEvents)(THIS) PURE;
    STDMETHOD(RegisterAnimationOutput)(THIS_ const char *name, D3DXMATRIX *matrix, D3DXVECTOR3 *scale,
                                       D3DXQUATERNION *rotation, D3DXVECTOR3 *translation) PURE;
    STDMETHOD(RegisterAnimationSet)(THIS_ ID3DXAnimationSet *set) PURE;
    STDMETHOD(UnregisterAnimationSet)(THIS_ ID3DXAnimationSet *set) PURE;
    STDMETHOD_(UINT, GetNumAnimationSets)(THIS) PURE;
    STDMETHOD(GetAnimationSet)(THIS_ UINT index, ID3DXAnimationSet **set) PURE;
    STDMETHOD(GetAnimationSetByName)(THIS_ const char *name, ID3DXAnimationSet **set) PURE;
    STDMETHOD(AdvanceTime)(THIS_ double seconds, ID3DXAnimationCallbackHandler *handler) PURE;
    STDMETHOD(ResetTime)(THIS) PURE;
    STDMETHOD_(double, GetTime)(THIS) PURE;
    STDMETHOD(SetTrackAnimationSet)(THIS_ UINT track, ID3DXAnimationSet *set) PURE;
    STDMETHOD(GetTrackAnimationSet)(THIS_ UINT track, ID3DXAnimationSet **set) PURE;
    STDMETHOD(SetTrackPriority)(THIS_ UINT track, D3DXPRIORITY_TYPE priority) PURE;
    STDMETHOD(SetTrackSpeed)(THIS_ UINT track, FLOAT speed) PURE;
    STDMETHOD(SetTrackWeight)(THIS_ UINT track, FLOAT weight) PURE;
    STDMETHOD(SetTrackPosition)(THIS_ UINT track, double position) PURE;
    STDMETHOD(SetTrackEnable)(THIS_ UINT track, BOOL enable) PURE;
    STDMETHOD(SetTrackDesc)(THIS_ UINT track, D3DXTRACK_DESC *desc) PURE;
    STDMETHOD(GetTrackDesc)(THIS_ UINT track, D3DXTRACK_DESC *desc) PURE;
    STDMETHOD(SetPriorityBlend)(THIS_ FLOAT blend) PURE;
    STDMETHOD_(FLOAT, GetPriorityBlend)(THIS) PURE;
    STDMETHOD_(D3DXEVENTHANDLE, KeyTrackSpeed)(THIS_ UINT track, FLOAT speed, double start, double duration,
                                               D3DXTRANSITION_TYPE transition) PURE;
    STDMETHOD_(D3DXEVENTHANDLE, KeyTrackWeight)(THIS_ UINT track, FLOAT weight, double start, double duration,
                                                D3DXTRANSITION_TYPE transition) PURE;
    STDMETHOD_(D3DXEVENTHANDLE, KeyTrackPosition)(THIS_ UINT track, double position, double start) PURE;
    STDMETHOD_(D3DXEVENTHANDLE, KeyTrackEnable)(THIS_ UINT track, BOOL enable, double start) PURE;
    STDMETHOD_(D3DXEVENTHANDLE, KeyPriorityBlend)(THIS_ FLOAT blend, double start, double duration,
                                                  D3DXTRANSITION_TYPE transition) PURE;
    STDMETHOD(UnkeyEvent)(THIS_ D3DXEVENTHANDLE event) PURE;
    STDMETHOD(UnkeyAllTrackEvents)(THIS_ UINT track) PURE;
    STDMETHOD(UnkeyAllPriorityBlends)(THIS) PURE;
    STDMETHOD_(D3DXEVENTHANDLE, GetCurrentTrackEvent)(THIS_ UINT track, D3DXEVENT_TYPE type) PURE;
    STDMETHOD_(D3DXEVENTHANDLE, GetCurrentPriorityBlend)(THIS) PURE;
    STDMETHOD_(D3DXEVENTHANDLE, GetUpcomingTrackEvent)(THIS_ UINT track, D3DXEVENTHANDLE after) PURE;
    STDMETHOD_(D3DXEVENTHANDLE, GetUpcomingPriorityBlend)(THIS_ D3DXEVENTHANDLE after) PURE;
    STDMETHOD(ValidateEvent)(THIS_ D3DXEVENTHANDLE event) PURE;
    STDMETHOD(GetEventDesc)(THIS_ D3DXEVENTHANDLE event, D3DXEVENT_DESC *desc) PURE;
    STDMETHOD(CloneAnimationController)(THIS_ UINT max_outputs, UINT max_sets, UINT max_tracks, UINT max_events,
                                        ID3DXAnimationController **clone) PURE;
};
#undef INTERFACE

/* clang-format on */

/* `*controller` is NULL when the file has no animation. */
HRESULT WINAPI D3DXLoadMeshHierarchyFromXA(const char *path, DWORD options, IDirect3DDevice9 *device,
                                           ID3DXAllocateHierarchy *allocator, ID3DXLoadUserData *user_data,
                                           D3DXFRAME **root, ID3DXAnimationController **controller);
HRESULT WINAPI D3DXLoadMeshHierarchyFromXW(const WCHAR *path, DWORD options, IDirect3DDevice9 *device,
                                           ID3DXAllocateHierarchy *allocator, ID3DXLoadUserData *user_data,
                                           D3DXFRAME **root, ID3DXAnimationController **controller);
HRESULT WINAPI D3DXLoadMeshHierarchyFromXInMemory(const void *data, DWORD size, DWORD options, IDirect3DDevice9 *device,
                                                  ID3DXAllocateHierarchy *allocator, ID3DXLoadUserData *user_data,
                                                  D3DXFRAME **root, ID3DXAnimationController **controller);
HRESULT WINAPI D3DXSaveMeshHierarchyToFileA(const char *path, DWORD format, const D3DXFRAME *root,
                                            ID3DXAnimationController *controller, ID3DXSaveUserData *user_data);
HRESULT WINAPI D3DXSaveMeshHierarchyToFileW(const WCHAR *path, DWORD format, const D3DXFRAME *root,
                                            ID3DXAnimationController *controller, ID3DXSaveUserData *user_data);

/* These cover `root`, its siblings and all that lies below them. */
D3DXFRAME *WINAPI D3DXFrameFind(const D3DXFRAME *root, const char *name);
UINT WINAPI D3DXFrameNumNamedMatrices(const D3DXFRAME *root);
HRESULT WINAPI D3DXFrameRegisterNamedMatrices(D3DXFRAME *root, ID3DXAnimationController *controller);
HRESULT WINAPI D3DXFrameCalculateBoundingSphere(const D3DXFRAME *root, D3DXVECTOR3 *center, FLOAT *radius);
HRESULT WINAPI D3DXFrameDestroy(D3DXFRAME *root, ID3DXAllocateHierarchy *allocator);
HRESULT WINAPI D3DXFrameAppendChild(D3DXFRAME *parent, const D3DXFRAME *child);

HRESULT WINAPI D3DXCreateKeyframedAnimationSet(const char *name, double ticks_per_second, D3DXPLAYBACK_TYPE playback,
                                               UINT max_animations, UINT callback_count,
                                               const D3DXKEY_CALLBACK *callbacks, ID3DXKeyframedAnimationSet **set);
/* `compressed` comes from ID3DXKeyframedAnimationSet::Compress of this library. */
HRESULT WINAPI D3DXCreateCompressedAnimationSet(const char *name, double ticks_per_second, D3DXPLAYBACK_TYPE playback,
                                                ID3DXBuffer *compressed, UINT callback_count,
                                                const D3DXKEY_CALLBACK *callbacks, ID3DXCompressedAnimationSet **set);
HRESULT WINAPI D3DXCreateAnimationController(UINT max_outputs, UINT max_sets, UINT max_tracks, UINT max_events,
                                             ID3DXAnimationController **controller);

SOFT9_END_API

#ifdef UNICODE
#define D3DXLoadMeshHierarchyFromX D3DXLoadMeshHierarchyFromXW
#define D3DXSaveMeshHierarchyToFile D3DXSaveMeshHierarchyToFileW
#else
#define D3DXLoadMeshHierarchyFromX D3DXLoadMeshHierarchyFromXA
#define D3DXSaveMeshHierarchyToFile D3DXSaveMeshHierarchyToFileA
#endif

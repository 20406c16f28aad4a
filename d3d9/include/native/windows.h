/* The part of windows.h that Direct3D programs use, for systems other than Windows. */
#pragma once

#include "soft9_base.h"

/* The process's Direct3D objects and devices, through which soft9_report_live_objects finds everything else. */
#pragma once

#include "d3d9/com/object.h"

typedef struct CensusEntry {
    struct CensusEntry *next;
    Object *object;
    Child *const *children; /* the head of a device's list, or NULL */
} CensusEntry;

void census_add(CensusEntry *entry, Object *object, Child *const *children);
void census_remove(CensusEntry *entry);

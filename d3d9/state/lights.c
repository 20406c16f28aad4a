/* Lights lie in one array, sorted by index. The active ones are copied out, so that a draw never searches. */
#include "d3d9/state/lights.h"

const D3DLIGHT9 lights_default = {.Type = D3DLIGHT_DIRECTIONAL, .Diffuse = {1, 1, 1, 0}, .Direction = {0, 0, 1}};

/* The place of the first light whose index is not below `index`. */
static uint32_t place_of(const DeviceState *state, DWORD index)
{
    uint32_t low = 0;
    uint32_t high = (uint32_t)state->lights.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (state->lights.items[middle].index < index)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Light *lights_find(const DeviceState *state, DWORD index)
{
    uint32_t place = place_of(state, index);
    return place < state->lights.count && state->lights.items[place].index == index ? &state->lights.items[place]
                                                                                    : nullptr;
}

static Light *define(DeviceState *state, DWORD index)
{
    Light *light = lights_find(state, index);
    if (light)
        return light;
    if (!array_reserve(&state->lights, 1))
        return nullptr;

    uint32_t place = place_of(state, index);
    light = &state->lights.items[place];
    memmove(light + 1, light, (state->lights.count++ - place) * sizeof *light);
    *light = (Light){.index = index, .light = lights_default};
    return light;
}

/* The light's place among the active ones, or their count. */
static uint32_t active_place(const DeviceState *state, DWORD index)
{
    uint32_t place = 0;
    while (place < state->active_light_count && state->active_light_indices[place] != index)
        place++;
    return place;
}

static void activate(DeviceState *state, const Light *light)
{
    uint32_t place = state->active_light_count;
    if (place == STATE_ACTIVE_LIGHTS || active_place(state, light->index) < place)
        return;

    /* Kept in the order of their indices, so that the order of the calls does not change how their sum is rounded. */
    for (; place > 0 && state->active_light_indices[place - 1] > light->index; place--) {
        state->active_light_indices[place] = state->active_light_indices[place - 1];
        state->active_lights[place] = state->active_lights[place - 1];
    }
    state->active_light_indices[place] = light->index;
    state->active_lights[place] = light->light;
    state->active_light_count++;
    state->dirty |= DIRTY_LIGHTING | DIRTY_VERTEX_MODE;
}

static void deactivate(DeviceState *state, DWORD index)
{
    uint32_t place = active_place(state, index);
    if (place == state->active_light_count)
        return;

    for (state->active_light_count--; place < state->active_light_count; place++) {
        state->active_light_indices[place] = state->active_light_indices[place + 1];
        state->active_lights[place] = state->active_lights[place + 1];
    }
    state->dirty |= DIRTY_LIGHTING | DIRTY_VERTEX_MODE;

    /* An enabled light that found no room takes the free place. */
    if (state->enabled_light_count > state->active_light_count)
        for (uint32_t i = 0; i < state->lights.count; i++)
            if (state->lights.items[i].enabled)
                activate(state, &state->lights.items[i]);
}

bool lights_set(DeviceState *state, DWORD index, const D3DLIGHT9 *parameters)
{
    Light *light = define(state, index);
    if (!light)
        return false;
    if (memcmp((const void *)&light->light, (const void *)parameters, sizeof *parameters) == 0)
        return true;

    uint32_t place = active_place(state, index);
    if (place < state->active_light_count) {
        state->active_lights[place] = *parameters;
        state->dirty |= DIRTY_LIGHTING | (parameters->Type != light->light.Type ? DIRTY_VERTEX_MODE : 0);
    }
    light->light = *parameters;
    return true;
}

bool lights_enable(DeviceState *state, DWORD index, bool enabled)
{
    Light *light = define(state, index);
    if (!light)
        return false;
    if (light->enabled == enabled)
        return true;

    light->enabled = enabled;
    if (enabled) {
        state->enabled_light_count++;
        activate(state, light);
    } else {
        state->enabled_light_count--;
        deactivate(state, index);
    }
    return true;
}

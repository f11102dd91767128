#include "game/view/land/grass.h"

#include "engine/base/random.h"
#include "engine/base/scalar.h"
#include "game/world/baked.h"
#include "game/world/world.h"
#include "shaders_sw/materials.h"

#include <math.h>

#define THINNEST 5.0f // times a layer's reach, beyond which it has no tufts

enum { TUFTS = 96, SHEAF_TUFTS = 1024 }; // to a square; at most to a draw

// The tufts of many squares share a draw, because a far square has too few to fill a vector.
typedef struct sheaf {
    grass_tuft *tufts;
    int count;
} sheaf;

typedef struct layer {
    float square; // metres
    float reach;  // within which a square has all its tufts
    bool clumps;
    int lushness; // out of 16: further odds of a clump on plain grass
} layer;

static const layer layers[] = {{4, 11, false, 0}, {10, 42, true, 0}};

bool grass_load(grass *turf, const terrain_uniforms *land, const char *texture_folder,
                hr_error *error) {
    turf->blades = view_load_texture(
        texture_folder, "grass.png",
        (hr_texture_options){.clamp = true, .levels = 4, .blur = 0.4f, .alpha = HR_ALPHA_CUTOUT},
        error);
    if (turf->blades) {
        turf->uniforms = (grass_uniforms){land, *turf->blades};
    }
    return turf->blades != NULL;
}

void grass_free(grass *turf) {
    hr_texture_destroy(turf->blades);
}

// What grows at a place, as grass_tuft.picture; negative for nothing. `bits` are random.
static float pick_picture(const world_data *data, float x, float z, uint32_t bits, layer kind) {
    static const struct {
        int first, count;       // pictures
        int odds, bare, clumps; // out of 16: of those pictures; of no tuft; of a clump
    } mixes[] = {[WORLD_GRASS] = {0, 1, 0, 0, 1},
                 [WORLD_WEEDS] = {GRASS_FERNS, GRASS_WHEAT - GRASS_FERNS, 1, 0, 16},
                 [WORLD_DAISIES] = {GRASS_FLOWERS, 1, 5, 0, 4},
                 [WORLD_BUTTERCUPS] = {GRASS_FLOWERS + 1, 1, 8, 0, 10},
                 [WORLD_POPPIES] = {GRASS_FLOWERS + 2, 1, 8, 0, 10},
                 [WORLD_FERNS] = {GRASS_FERNS, GRASS_WHEAT - GRASS_FERNS, 3, 9, 4},
                 [WORLD_WHEAT] = {GRASS_WHEAT, GRASS_PICTURES - GRASS_WHEAT, 16, 0, 16},
                 [WORLD_MOWN] = {0, 1, 0, 11, 0}};
    const bool clump = kind.clumps;
    int column = (int)(x + WORLD_GRID_CELLS / 2.0f), row = (int)(z + WORLD_GRID_CELLS / 2.0f);
    bool mapped = hr_mini(column, row) >= 0 && hr_maxi(column, row) < WORLD_GRID_CELLS;
    int plant =
        mapped ? data->plants[row * WORLD_GRID_CELLS + column] % HR_COUNT(mixes) : WORLD_GRASS;
    int draw = (int)(bits >> 28), other = (int)(bits >> 20 & 255);
    int picture = draw < mixes[plant].odds ? mixes[plant].first + (other * mixes[plant].count >> 8)
                  : clump                  ? GRASS_TUSSOCK
                                           : other % GRASS_FLOWERS;
    if (draw >= (clump ? mixes[plant].clumps + (plant == WORLD_GRASS) * kind.lushness
                       : 16 - mixes[plant].bare)) {
        return -1;
    }
    return (float)(picture + clump * GRASS_PICTURES) + (float)(bits >> 8 & 4095) / 4096;
}

static sheaf begin_sheaf(const view_context *context) {
    return (sheaf){hr_draw_list_allocate(context->list, SHEAF_TUFTS * sizeof(grass_tuft)), 0};
}

static void draw_sheaf(const grass *turf, const view_context *context, sheaf gathered) {
    hr_draw_list_add(context->list, &(hr_draw){.material = &material_grass,
                                               .pass = HR_PASS_CUTOUT,
                                               .thin = true,
                                               .uniforms = &turf->uniforms,
                                               .instances = gathered.tufts,
                                               .instance_size = sizeof(grass_tuft),
                                               .instance_count = gathered.count,
                                               .mask = turf->blades});
}

// The n-th tuft is seen out to sqrt(TUFTS / n) times the full reach. Its place comes from the R2
// sequence, so any first few are spread evenly.
static void gather_square(sheaf *into, const view_context *context, int column, int row,
                          layer kind) {
    vec3s middle = {{((float)column + 0.5f) * kind.square, 0, ((float)row + 0.5f) * kind.square}};
    middle.y = world_terrain_height(context->valley, middle.x, middle.z);
    float x = middle.x - context->eye.x, y = middle.y - context->eye.y,
          z = middle.z - context->eye.z;
    float far = (sqrtf(x * x + y * y + z * z) - 0.8f * kind.square) / kind.reach;
    if (far > THINNEST || middle.y < WORLD_WATER_LEVEL ||
        !view_sees(context, middle, 0.9f * kind.square)) {
        return;
    }
    int count = (int)(TUFTS / (far > 1 ? far * far : 1));
    uint64_t bits = hr_hash64((uint64_t)(uint32_t)column << 32 | (uint32_t)row);
    uint32_t across = (uint32_t)bits, down = (uint32_t)(bits >> 32), chance = across ^ down;
    const world_data *data = world_get_data(context->valley);
    for (int i = 0; i < count; i++) {
        across += 0xc13fa9a9u;
        down += 0x91e10da6u;
        chance = chance * 747796405u + 2891336453u;
        grass_tuft *tuft = &into->tufts[into->count];
        tuft->x = ((float)column + (float)across * 0x1p-32f) * kind.square;
        tuft->z = ((float)row + (float)down * 0x1p-32f) * kind.square;
        tuft->reach = kind.reach * hr_minf(sqrtf(TUFTS / (float)(i + 1)), THINNEST);
        tuft->picture = pick_picture(data, tuft->x, tuft->z, chance, kind);
        into->count += tuft->picture >= 0;
    }
}

void grass_record(const grass *turf, const view_context *context) {
    static const int lushness[VIEW_QUALITY_COUNT] = {
        [VIEW_QUALITY_HIGH] = 1, [VIEW_QUALITY_ULTRA] = 8};
    sheaf gathered = begin_sheaf(context);
    for (int i = 0; i < HR_COUNT(layers); i++) {
        layer kind = layers[i];
        kind.reach *= context->detail;
        kind.lushness = lushness[context->frame->quality];
        int column = (int)floorf(context->eye.x / kind.square),
            row = (int)floorf(context->eye.z / kind.square);
        int squares = (int)(THINNEST * kind.reach / kind.square) + 1;
        for (int z = -squares; z <= squares; z++) {
            for (int x = -squares; x <= squares; x++) {
                if (gathered.count > SHEAF_TUFTS - TUFTS) {
                    draw_sheaf(turf, context, gathered);
                    gathered = begin_sheaf(context);
                }
                if (gathered.tufts) {
                    gather_square(&gathered, context, column + x, row + z, kind);
                }
            }
        }
    }
    draw_sheaf(turf, context, gathered);
}

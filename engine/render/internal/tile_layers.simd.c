// The decal and blend passes. Each primitive is shaded in its turn, in the blocks where it shows.
#include "engine/render/internal/gradients.h"
#include "engine/render/internal/layers.h"

// The blocks that wait for a shader. A decal's weight is a mask; a blended one lacks the layer's
// clearness, which the blocks before it may yet change.
typedef struct block_queue {
    hr_i weight[HR_BATCH];
    int32_t block[HR_BATCH];
    const hr_gradient *gradients[HR_BATCH]; // of triangles
    bool decal;
} block_queue;

static void shade_queue(hr_tile *tile, const hr_state *state, const block_queue *waiting) {
    hr_pixels *pixels = &tile->pixels;
    const int count = pixels->count;
    state->shader->pixel(pixels);
    const hr_packed *results = pixels->internal.layer;
    tile->worker->counts.pixels_blended += (int64_t)count * HR_LANES;
    if (!waiting->decal) {
        for (int i = 0; i < count; i++) {
            hr_packed *layer = &tile->layer[waiting->block[i]];
            hr_blend_under(layer, results[i], hr_mul16(waiting->weight[i], hr_clearness(layer)));
        }
        return;
    }
    uint32_t sums; // all ones in those bytes
    memcpy(&sums, tile->frame->list->view.decal_sums, sizeof sums);
    sums *= UINT8_MAX;
    for (int i = 0; i < count; i++) {
        hr_i *decal = &tile->pixels.blocks.decal[waiting->block[i]],
             marks = results[i].red_green & waiting->weight[i];
        *decal = hr_add8_saturating(hr_max8(*decal, marks & (int32_t)~sums), marks & (int32_t)sums);
    }
}

// How a primitive meets what is behind it.
typedef enum contact { HARD, SOFT, DECAL } contact;

// Fills place `i` of the queue, and returns 1 if any pixel of the block shows, or else 0. `depth`
// is the primitive's, and not above 0 outside it.
HR_INLINE int offer(hr_tile *tile, block_queue *waiting, int i, size_t block, hr_f depth,
                    hr_f distance, float softness, contact kind) {
    hr_f behind = tile->pixels.blocks.depth[block], gap = tile->distance[block] - distance;
    hr_i weight = (depth > behind) & (HR_BLEND_ALPHA_ONE * 0x10001);
    if (kind == SOFT) {
        weight &= hr_fade(gap, hr_fade_per_distance(softness));
    } else if (kind == DECAL) {
        weight = (depth > 0) & (gap >= -softness) & (behind > 0);
    }
    waiting->weight[i] = weight;
    waiting->block[i] = (int)block;
    return kind == DECAL ? hr_any(weight)
                         : hr_weight_shows(weight & hr_clearness(&tile->layer[block]));
}

HR_INLINE void draw_card(hr_tile *tile, const hr_state *state, const hr_card_record *record,
                         bool decal) {
    const hr_card_record card = *record;
    float front = card.distance - card.limit; // a decal shows on what is behind this
    float depth = !decal ? card.depth : front > 0 ? card.depth * card.distance / front : INFINITY;
    int32_t cells[HR_CARD_CELLS];
    int cell_count = hr_card_cells(tile, &card, depth, cells), count = 0;
    hr_card_batch(tile, state, record);
    block_queue waiting;
    waiting.decal = decal;
    for (int i = 0; i < cell_count; i++) {
        size_t cell = (uint32_t)cells[i];
        HR_UNROLL
        for (size_t part = 0; part < HR_CELL_BLOCKS; part++) {
            hr_i covered = hr_set_card_group(tile, count, &card, hr_place_of(tile, cell, part));
            count += offer(tile, &waiting, count, cell * HR_CELL_BLOCKS + part,
                           (hr_f)(covered & (hr_i)hr_splat(card.depth)), hr_splat(card.distance),
                           card.limit, decal ? DECAL : SOFT);
        }
        if (count > HR_BATCH - HR_CELL_BLOCKS) {
            hr_choose_blocks(&tile->pixels, waiting.block, count);
            shade_queue(tile, state, &waiting);
            count = 0;
        }
    }
    if (count) {
        hr_choose_blocks(&tile->pixels, waiting.block, count);
        shade_queue(tile, state, &waiting);
    }
}

HR_INLINE void interpolate_queue(int varyings, hr_pixels *pixels, const block_queue *waiting,
                                 int count) {
    bool textured = pixels->internal.lod_slot;
    for (int i = 0; i < count; i++) {
        hr_interpolate(varyings, textured, false, waiting->gradients[i], pixels, i, 1, NULL);
    }
}

HR_FUSED static void shade_triangle_queue(hr_tile *tile, const hr_state *state,
                                          const block_queue *waiting, int count) {
    hr_choose_blocks(&tile->pixels, waiting->block, count);
    HR_WITH_VARYINGS(state->shader->varying_count, interpolate_queue, &tile->pixels, waiting, count)
    shade_queue(tile, state, waiting);
}

// Moves the queued cells to the `count` blocks that wait, and returns how many wait then.
HR_INLINE int offer_cells(hr_tile *tile, const hr_state *state, const hr_gradient *gradients,
                          const hr_cell_queue *cells, size_t cell_count, block_queue *waiting,
                          int count, contact kind) {
    float near = tile->pixels.camera->near, softness = state->softness;
    for (size_t i = 0; i < cell_count; i++) {
        hr_queued_cell at = hr_cell_in_queue(cells, i);
        HR_UNROLL
        for (size_t part = 0; part < HR_CELL_BLOCKS; part++) {
            hr_f depth = hr_depth_in(at, part);
            waiting->gradients[count] = gradients + at.region->tag;
            count += offer(tile, waiting, count, at.cell * HR_CELL_BLOCKS + part, depth,
                           near / depth, softness, kind);
        }
        if (count > HR_BATCH - HR_CELL_BLOCKS) {
            shade_triangle_queue(tile, state, waiting, count);
            count = 0;
        }
    }
    return count;
}

// They have one state. The group is left empty.
static void draw_triangles(hr_tile *tile, hr_group *group, bool decal) {
    const hr_state *state = &tile->frame->states[group->entries[0]->state];
    hr_corners corners;
    hr_triangles triangles;
    hr_read_corners(tile, group, &corners);
    int lanes = HR_KERNEL(hr_set_up_triangles)(tile, &corners, decal, &triangles) &
                hr_first_lanes(group->count);
    group->count = 0;
    hr_gradient gradients[HR_LANES * HR_MAX_QUADS];
    if (lanes && state->quads) {
        HR_KERNEL(hr_triangle_gradients)(tile, state, &corners, hr_lane_index(), gradients);
    }
    hr_tile_batch(tile, state);
    hr_cell_queue cells;
    hr_queued queued = {0};
    block_queue waiting;
    waiting.decal = decal;
    int count = 0;
    while (lanes) {
        int lane = __builtin_ctz(lanes);
        lanes &= lanes - 1;
        hr_queue_triangle(tile, &triangles, lane, lane * state->quads, &cells, &queued);
        if (!lanes || queued.regions >= HR_QUEUED_REGIONS) {
            if (decal) {
                count = offer_cells(tile, state, gradients, &cells, queued.cells, &waiting, count,
                                    DECAL);
            } else if (state->softness > 0) {
                count = offer_cells(tile, state, gradients, &cells, queued.cells, &waiting, count,
                                    SOFT);
            } else {
                count = offer_cells(tile, state, gradients, &cells, queued.cells, &waiting, count,
                                    HARD);
            }
            queued = (hr_queued){0};
        }
    }
    if (count) {
        shade_triangle_queue(tile, state, &waiting, count);
    }
}

// 1, 2, 4 or 8: the most pixels that keep the card's samples within the state's spacing.
static int sample_step(const hr_frame *frame, const hr_state *state, const hr_card_record *card) {
    enum { COARSEST = 8 };
    // A narrower target must not cost more, so across it the output's pixels count.
    float across = hr_minf(frame->scale_x, 1);
    float per_pixel =
        hr_maxf(fabsf(card->u_ds) * hr_maxf(fabsf(card->s_dx) * across, fabsf(card->s_dy)),
                fabsf(card->v_dt) * hr_maxf(fabsf(card->t_dx) * across, fabsf(card->t_dy)));
    int step = 1;
    while (step < COARSEST && 2 * (float)step * per_pixel < state->sample_spacing) {
        step *= 2;
    }
    return step;
}

static void draw_layer_card(hr_tile *tile, const hr_entry *entry, bool decal) {
    const hr_state *state = &tile->frame->states[entry->state];
    const hr_card_record *card = (const hr_card_record *)entry->record;
    int step = decal ? 1 : sample_step(tile->frame, state, card);
    if (decal) {
        draw_card(tile, state, card, true);
    } else if (step == 1) {
        draw_card(tile, state, card, false);
    } else {
        HR_KERNEL(hr_tile_blend_coarse)(tile, state, card, step);
    }
}

// Takes the entries from the last to the first.
static void draw_pass(hr_tile *tile, hr_pass pass) {
    const int *first_slice = tile->frame->first_slice;
    bool decal = pass == HR_PASS_DECAL;
    hr_group group;
    group.count = 0;
    for (int slice = first_slice[pass + 1] - 1; slice >= first_slice[pass]; slice--) {
        hr_bin bin = hr_tile_bin(tile, slice);
        for (int i = bin.count - 1; i >= 0; i--) {
            const hr_entry *entry = &bin.entries[i];
            if (!decal && entry->nearness <= tile->least_nearness) {
                continue;
            }
            if (!hr_group_takes(&group, entry)) {
                draw_triangles(tile, &group, decal);
            }
            if (tile->frame->states[entry->state].is_card) {
                draw_layer_card(tile, entry, decal);
            } else {
                group.entries[group.count++] = entry;
            }
        }
    }
    if (group.count) {
        draw_triangles(tile, &group, decal);
    }
}

static bool has_pass(const hr_tile *tile, hr_pass pass) {
    for (int i = tile->frame->first_slice[pass]; i < tile->frame->first_slice[pass + 1]; i++) {
        if (hr_tile_bin(tile, i).count) {
            return true;
        }
    }
    return false;
}

void HR_KERNEL(hr_tile_draw_layers)(hr_tile *tile) {
    tile->has_decals = has_pass(tile, HR_PASS_DECAL);
    tile->has_layer = has_pass(tile, HR_PASS_BLEND);
    if (!tile->has_decals && !tile->has_layer) {
        return;
    }
    hr_f nearest = hr_splat(INFINITY);
    float near = tile->pixels.camera->near;
    for (int block = 0; block < HR_TILE_BLOCKS; block++) {
        tile->distance[block] = near / tile->pixels.blocks.depth[block];
        nearest = hr_min(nearest, tile->distance[block]);
    }
    HR_FOLD(nearest, hr_min, 1)
    tile->nearest = nearest[0];
    if (tile->has_decals) {
        memset(tile->pixels.blocks.decal, 0, sizeof tile->pixels.blocks.decal);
        draw_pass(tile, HR_PASS_DECAL);
    }
    if (tile->has_layer) {
        memset(tile->layer, 0, sizeof tile->layer);
        draw_pass(tile, HR_PASS_BLEND);
    }
}

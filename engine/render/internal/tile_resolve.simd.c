// A tile's last step: lays the blend layer over the colour, notes light for the bloom, and stores
// the tone-mapped result.
#include "engine/render/internal/tile.h"

enum { EDGE_PIXELS = 2 }; // how far past a side of the target the post pass reads

HR_FUSED static void apply_layer(hr_tile *tile) {
    for (int block = 0; block < HR_TILE_BLOCKS; block++) {
        hr_v4 front = hr_unpack(tile->layer[block], HR_BLEND_COLOUR_ONE, HR_BLEND_ALPHA_ONE);
        tile->pixels.blocks.colour[0][block] =
            front.x + tile->pixels.blocks.colour[0][block] * (1 - front.w);
        tile->pixels.blocks.colour[1][block] =
            front.y + tile->pixels.blocks.colour[1][block] * (1 - front.w);
        tile->pixels.blocks.colour[2][block] =
            front.z + tile->pixels.blocks.colour[2][block] * (1 - front.w);
    }
}

// The mean of the light above 1 in each cell of the bloom, from every fourth row: the first quads
// of the tile's own cells.
HR_FUSED static void note_bloom(const hr_tile *tile, float exposure) {
    enum { SIDE = HR_BLOOM_CELL / HR_CELL };
    const float brightest = 16, share = (float)HR_CELL / (HR_BLOOM_CELL * HR_BLOOM_CELL);
    const hr_frame *frame = tile->frame;
    int columns = hr_divide_up(tile->width, HR_CELL), rows = hr_divide_up(tile->height, HR_CELL);
    for (int top = 0; top < rows; top += SIDE) {
        vec4s *mean = frame->bloom +
                      (tile->top / HR_BLOOM_CELL + top / SIDE) * frame->bloom_columns +
                      tile->left / HR_BLOOM_CELL;
        for (int left = 0; left < columns; left += SIDE) {
            hr_i sums[4] = {0};
            for (int row = top; row < hr_mini(top + SIDE, rows); row++) {
                for (int column = left; column < hr_mini(left + SIDE, columns); column++) {
                    int block = (row * HR_CELL_COLUMNS + column) * HR_CELL_BLOCKS;
                    HR_UNROLL
                    for (int channel = 0; channel < 3; channel++) {
                        hr_f light = tile->pixels.blocks.colour[channel][block] * exposure;
                        sums[channel] =
                            (hr_i)((hr_f)sums[channel] + hr_clamp(light - 1, 0, brightest));
                    }
                }
            }
            hr_transpose_quads(sums);
            hr_store_quad(
                mean++,
                (hr_i)(((hr_f)sums[0] + (hr_f)sums[1] + (hr_f)sums[2] + (hr_f)sums[3]) * share), 0);
        }
    }
}

// What is added before truncating: an ordered pattern of two cells for the filmic tone, else a
// half.
HR_INLINE hr_f rounding_of(hr_tone tone, int column, int part) {
    static const float pattern[HR_CELL * HR_CELL] = {0, 16, 4, 20, 24, 8,  28, 12,
                                                     6, 22, 2, 18, 30, 14, 26, 10};
    if (tone != HR_TONE_FILMIC) {
        return hr_splat(0.5f);
    }
    return (hr_load(&pattern[part * HR_LANES]) + (0.5f + (float)(column % 2))) * (1.0f / 32);
}

// A level that is yet to be clamped to 0 to 255. The filmic curve is Hejl and Burgess-Dawson's
// ratio of two quadratics, which includes the gamma; the exposure is folded into its coefficients.
HR_INLINE hr_i to_level(hr_tone tone, hr_f light, float exposure, hr_f rounding) {
    if (tone == HR_TONE_NONE) { // NaN passes hr_min this way round, and becomes 0 or less
        return hr_truncate(hr_min(hr_splat(255), light * (255 * exposure) + rounding));
    }
    light = hr_max(light, hr_splat(0));
    if (tone == HR_TONE_SQRT) {
        return hr_truncate(hr_sqrt(hr_min(light * exposure, hr_splat(1))) * 255.0f + rounding);
    }
    const float white = 263, toe = 0.5f / 6.2f, shoulder = 1.7f / 6.2f, foot = 0.06f / 6.2f;
    hr_f above = light * (light * white + white * toe / exposure);
    hr_f below = light * (light + shoulder / exposure) + foot / (exposure * exposure);
    return hr_truncate(above / below + rounding);
}

// Four neighbouring cells, narrowed to bytes, have 16 pixels of one row in each quad.
HR_INLINE void store_planes(const hr_tile *tile, hr_tone tone, float exposure) {
    const hr_planes planes = tile->frame->planes;
    const int width = tile->width;
    const ptrdiff_t pitch = planes.pitch;
    for (int top = 0; top < tile->height; top += HR_QUADS) {
        int part = top % HR_CELL / HR_QUADS, rows = tile->height - top;
        const hr_f rounding[2] = {rounding_of(tone, 0, part), rounding_of(tone, 1, part)};
        for (int channel = 0; channel < 3; channel++) {
            uint8_t *row = hr_planes_row(&planes, channel, tile->top + top) + tile->left;
            const hr_f *light =
                &tile->pixels.blocks
                     .colour[channel][top / HR_CELL * HR_CELL_COLUMNS * HR_CELL_BLOCKS + part];
            HR_UNROLL
            for (int quad = 0; quad < HR_QUADS; quad++) { // for the next tile
                __builtin_prefetch(row + hr_mini(quad, rows - 1) * pitch + HR_TILE_WIDTH, 0, 2);
            }
            for (int x = 0; x < width; x += 4 * HR_CELL) {
                hr_i level[4];
                HR_UNROLL
                for (int i = 0; i < 4; i++, light += HR_CELL_BLOCKS) {
                    level[i] = to_level(tone, *light, exposure, rounding[i % 2]);
                }
                hr_i bytes = hr_narrow_to8(hr_narrow_to16(level[0], level[1]),
                                           hr_narrow_to16(level[2], level[3]));
                HR_UNROLL
                for (int quad = 0; quad < HR_QUADS; quad++) {
                    if (quad < rows) {
                        hr_store_quad(row + quad * pitch + x, bytes, quad);
                    }
                }
            }
        }
    }
}

static void repeat_edges(const hr_tile *tile) {
    const hr_frame *frame = tile->frame;
    for (int channel = 0; channel < 3; channel++) {
        for (int y = tile->top; y < tile->top + tile->height; y++) {
            uint8_t *row = hr_planes_row(&frame->planes, channel, y);
            if (tile->left == 0) {
                memset(row - EDGE_PIXELS, row[0], EDGE_PIXELS);
            }
            if (tile->left + tile->width == frame->width) {
                memset(row + frame->width, row[frame->width - 1], EDGE_PIXELS);
            }
        }
    }
}

HR_FUSED static void store_image(const hr_tile *tile, hr_tone tone, float exposure) {
    uint32_t rows[HR_QUADS][HR_TILE_WIDTH];
    for (int top = 0; top < tile->height; top += HR_QUADS) {
        int part = top % HR_CELL / HR_QUADS;
        for (int column = 0; column * HR_CELL < tile->width; column++) {
            int block = (top / HR_CELL * HR_CELL_COLUMNS + column) * HR_CELL_BLOCKS + part;
            hr_i pixels = (tile->pixels.blocks.depth[block] > 0) & ~0xffffff;
            HR_UNROLL
            for (int channel = 0; channel < 3; channel++) {
                hr_i level = to_level(tone, tile->pixels.blocks.colour[channel][block], exposure,
                                      rounding_of(tone, column, part));
                pixels |= hr_clamp_int(level, 0, 255) << 8 * channel;
            }
            HR_UNROLL
            for (int quad = 0; quad < HR_QUADS; quad++) {
                hr_store_quad(&rows[quad][column * HR_CELL], pixels, quad);
            }
        }
        for (int quad = 0; quad < hr_mini(HR_QUADS, tile->height - top); quad++) {
            memcpy(hr_image_pixel(&tile->frame->image, tile->left, tile->top + top + quad),
                   rows[quad], tile->width * sizeof **rows);
        }
    }
}

// Red stands for the glow of fire, which has no alpha.
static void store_guide(const hr_tile *tile, const hr_guide guide) {
    hr_f distrust[HR_TILE_BLOCKS];
    hr_i depths[HR_TILE_BLOCKS];
    for (int block = 0; block < HR_TILE_BLOCKS; block++) {
        hr_packed layer = tile->has_layer ? tile->layer[block] : (hr_packed){{0}, {0}};
        hr_v4 front = hr_unpack(layer, HR_BLEND_COLOUR_ONE, HR_BLEND_ALPHA_ONE);
        distrust[block] = hr_max(front.w, front.x);
        depths[block] =
            (hr_i)tile->pixels.blocks.depth[block] & ~(HR_GUIDE_DISTRUST | HR_GUIDE_THIN);
    }
    for (int i = 0; i < tile->state_count; i++) {
        int state = tile->states[i];
        float own = tile->frame->states[state].distrust;
        int thin = tile->frame->states[state].thin ? HR_GUIDE_THIN : 0;
        for (int block = 0; (own > 0 || thin) && block < HR_TILE_BLOCKS; block++) {
            hr_i shown = tile->identity[block] >> 16 == state;
            distrust[block] = hr_max(distrust[block], (hr_f)(shown & (hr_i)hr_splat(own)));
            depths[block] |= shown & thin;
        }
    }
    for (int top = 0, width = tile->width; top < tile->height; top += HR_QUADS) {
        int block = top / HR_CELL * HR_CELL_COLUMNS * HR_CELL_BLOCKS + top % HR_CELL / HR_QUADS;
        int rows = tile->height - top;
        uint32_t *row = hr_guide_row(&guide, tile->top + top) + tile->left;
        for (int x = 0; x < width; x += HR_CELL, block += HR_CELL_BLOCKS) {
            hr_i words = depths[block] |
                         hr_truncate(hr_clamp(distrust[block], 0, 1) * (float)HR_GUIDE_DISTRUST);
            HR_UNROLL
            for (int quad = 0; quad < HR_QUADS; quad++) {
                if (quad < rows) {
                    hr_store_quad(row + (ptrdiff_t)quad * guide.pitch + x, words, quad);
                }
            }
        }
    }
}

HR_FUSED void HR_KERNEL(hr_tile_resolve)(hr_tile *tile) {
    const hr_frame *frame = tile->frame;
    const hr_view *view = &frame->list->view;
    float exposure = view->exposure > 0 ? view->exposure : 1;
    if (tile->has_layer) {
        apply_layer(tile);
    }
    if (frame->guide.words) {
        store_guide(tile, frame->guide);
    }
    if (frame->image.pixels) {
        store_image(tile, view->tone, exposure);
    } else if (view->tone == HR_TONE_FILMIC) {
        store_planes(tile, HR_TONE_FILMIC, exposure);
    } else if (view->tone == HR_TONE_SQRT) {
        store_planes(tile, HR_TONE_SQRT, exposure);
    } else {
        store_planes(tile, HR_TONE_NONE, exposure);
    }
    if (frame->post && view->bloom > 0) {
        note_bloom(tile, exposure);
    }
    if (frame->post && (tile->left == 0 || tile->left + tile->width == frame->width)) {
        repeat_edges(tile);
    }
}

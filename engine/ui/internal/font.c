#include "engine/ui/internal/font.h"

#include "engine/base/arena.h"
#include "engine/base/random.h"
#include "engine/base/scalar.h"

#include <math.h>
#include <stb_truetype.h>
#include <stdlib.h>
#include <string.h>

// The build names the two files; the assembler copies them into the program. These two
// sections have the same names on every system.
__asm__(".data\n"
        ".balign 16\nhr_regular_font_file: .incbin \"" REGULAR_FILE "\"\n"
        ".balign 16\nhr_bold_font_file: .incbin \"" BOLD_FILE "\"\n"
        ".text");
extern const unsigned char hr_regular_font_file[];
extern const unsigned char hr_bold_font_file[];

enum { ASCII_COUNT = 128, FIRST_SLOT_COUNT = 1024 };

// Blending on stored values thins light text on a dark ground; this power of the coverage makes up
// for it.
#define COVERAGE_POWER 0.8f

typedef struct typeface {
    stbtt_fontinfo file;
    float ems_per_unit;
    hr_letter ascii[ASCII_COUNT];
    float kerning[ASCII_COUNT][ASCII_COUNT]; // NaN until first asked for
} typeface;

typedef struct glyph_slot {
    uint64_t key; // 0 is a free slot
    hr_glyph glyph;
} glyph_slot;

struct hr_font {
    typeface faces[2]; // regular, bold
    float capital_height;
    uint8_t coverage_curve[256];
    hr_arena pictures;
    glyph_slot *slots; // a hash table that is at most half full
    int slot_count, glyph_count;
};

static bool is_figure(uint32_t code_point) {
    return code_point >= '0' && code_point <= '9';
}

static hr_letter look_up_letter(const typeface *face, uint32_t code_point) {
    int glyph = stbtt_FindGlyphIndex(&face->file, (int)code_point);
    int advance;
    stbtt_GetGlyphHMetrics(&face->file, glyph, &advance, NULL);
    return (hr_letter){.glyph = glyph, .advance = (float)advance * face->ems_per_unit};
}

static bool open_face(typeface *face, const unsigned char *file) {
    if (!stbtt_InitFont(&face->file, file, 0)) {
        return false;
    }
    face->ems_per_unit = stbtt_ScaleForMappingEmToPixels(&face->file, 1);
    for (uint32_t first = 0; first < ASCII_COUNT; first++) {
        face->ascii[first] = look_up_letter(face, first < ' ' ? ' ' : first);
        for (uint32_t second = 0; second < ASCII_COUNT; second++) {
            face->kerning[first][second] = is_figure(first) || is_figure(second) ? 0 : NAN;
        }
    }
    float figure_advance = face->ascii['0'].advance;
    for (int figure = '0'; figure <= '9'; figure++) {
        face->ascii[figure].shift = (figure_advance - face->ascii[figure].advance) / 2;
        face->ascii[figure].advance = figure_advance;
    }
    return true;
}

hr_font *hr_font_create(hr_error *error) {
    hr_font *font = calloc(1, sizeof *font);
    glyph_slot *slots = calloc(FIRST_SLOT_COUNT, sizeof *slots);
    if (!font || !slots) {
        free(font);
        free(slots);
        hr_fail_memory(error);
        return NULL;
    }
    font->slots = slots;
    font->slot_count = FIRST_SLOT_COUNT;
    if (!open_face(&font->faces[0], hr_regular_font_file) ||
        !open_face(&font->faces[1], hr_bold_font_file)) {
        hr_error_set(error, HR_ERROR_FORMAT, "the built-in font is not a TrueType file");
        hr_font_destroy(font);
        return NULL;
    }
    int top = 0;
    stbtt_GetCodepointBox(&font->faces[0].file, 'H', NULL, NULL, NULL, &top);
    font->capital_height = (float)top * font->faces[0].ems_per_unit;
    for (int level = 0; level < HR_COUNT(font->coverage_curve); level++) {
        font->coverage_curve[level] =
            (uint8_t)lrintf(255 * powf((float)level / 255, COVERAGE_POWER));
    }
    return font;
}

void hr_font_destroy(hr_font *font) {
    if (font) {
        hr_arena_free(&font->pictures);
        free(font->slots);
        free(font);
    }
}

hr_letter hr_font_letter(const hr_font *font, bool bold, uint32_t code_point) {
    const typeface *face = &font->faces[bold];
    return code_point < ASCII_COUNT ? face->ascii[code_point] : look_up_letter(face, code_point);
}

float hr_font_kerning(hr_font *font, bool bold, uint32_t first, uint32_t second) {
    if (first >= ASCII_COUNT || second >= ASCII_COUNT) {
        return 0;
    }
    typeface *face = &font->faces[bold];
    float *kerning = &face->kerning[first][second];
    if (isnan(*kerning)) {
        int units = stbtt_GetGlyphKernAdvance(&face->file, face->ascii[first].glyph,
                                              face->ascii[second].glyph);
        *kerning = (float)units * face->ems_per_unit;
    }
    return *kerning;
}

float hr_font_capital_height(const hr_font *font) {
    return font->capital_height;
}

// The slot that holds `key`, or else the free one where it belongs.
static glyph_slot *find_slot(glyph_slot *slots, int count, uint64_t key) {
    uint64_t index = hr_hash64(key);
    while (slots[index & (count - 1)].key != key && slots[index & (count - 1)].key != 0) {
        index++;
    }
    return &slots[index & (count - 1)];
}

static bool grow_table(hr_font *font) {
    int count = 2 * font->slot_count;
    glyph_slot *slots = calloc(count, sizeof *slots);
    if (!slots) {
        return false;
    }
    for (int i = 0; i < font->slot_count; i++) {
        if (font->slots[i].key) {
            *find_slot(slots, count, font->slots[i].key) = font->slots[i];
        }
    }
    free(font->slots);
    font->slots = slots;
    font->slot_count = count;
    return true;
}

static hr_glyph draw_glyph(hr_font *font, const typeface *face, int index, float size,
                           float shift) {
    float scale = size * face->ems_per_unit;
    hr_glyph glyph = {0};
    int right, bottom;
    stbtt_GetGlyphBitmapBoxSubpixel(&face->file, index, scale, scale, shift, 0, &glyph.left,
                                    &glyph.top, &right, &bottom);
    glyph.width = right - glyph.left;
    glyph.height = bottom - glyph.top;
    size_t area = (size_t)glyph.width * glyph.height;
    uint8_t *memory = area ? hr_arena_allocate(&font->pictures, area + 2 * HR_GLYPH_SLACK) : NULL;
    if (memory) {
        memset(memory, 0, area + 2 * HR_GLYPH_SLACK);
        uint8_t *coverage = memory + HR_GLYPH_SLACK;
        stbtt_MakeGlyphBitmapSubpixel(&face->file, coverage, glyph.width, glyph.height, glyph.width,
                                      scale, scale, shift, 0, index);
        for (size_t i = 0; i < area; i++) {
            coverage[i] = font->coverage_curve[coverage[i]];
        }
        glyph.coverage = coverage;
    }
    return glyph;
}

hr_glyph hr_font_glyph(hr_font *font, bool bold, int glyph, int size_steps, int phase) {
    uint64_t key = (uint64_t)size_steps << 32 | (uint64_t)glyph << 8 | phase << 1 | bold;
    if (size_steps == 0 || (2 * font->glyph_count >= font->slot_count && !grow_table(font))) {
        return (hr_glyph){0};
    }
    glyph_slot *slot = find_slot(font->slots, font->slot_count, key);
    if (slot->key == 0) {
        slot->key = key;
        slot->glyph =
            draw_glyph(font, &font->faces[bold], glyph, (float)size_steps / HR_GLYPH_SIZE_STEPS,
                       (float)phase / HR_GLYPH_PHASES);
        font->glyph_count++;
    }
    return slot->glyph;
}

// The mesh is halved again and again by slanting planes. It is cut as polygons, because triangles
// would multiply with each cut. A model's walls are only skins, so each large face but an underside
// is thick: a cut through it gets a broken edge, and in the end it gets a back.
#include "game/view/ruin/pieces.h"

#include "engine/base/random.h"
#include "engine/base/scalar.h"
#include "game/view/land/buildings/kit.h"

#include <stdlib.h>

#define THICK_AREA 3.5f // square metres
#define SLIVER 0.005f   // of the square of the plan's size: smaller faces of a piece are left out
#define SLANT 0.35f     // of a cut, to each side of square
enum { CORE_COLOUR = 0xb8a68c };
enum { MOST_CORNERS = 12 }; // a cut adds one at most, and any more are left out

// Flat and convex.
typedef struct face {
    vec3s corners[MOST_CORNERS];
    int count;
    vec3s normal;
    uint32_t colour;
    uint8_t surface;
    bool thick;
} face;

typedef struct cutter {
    pieces *made;
    const pieces_plan *plan;
    hr_random random;
    hr_error *error;
} cutter;

static void add_corner(face *to, vec3s corner) {
    if (to->count < MOST_CORNERS) {
        to->corners[to->count++] = corner;
    }
}

static float area_of(const face *side) {
    float twice = 0;
    for (int i = 2; i < side->count; i++) {
        vec3s first = glms_vec3_sub(side->corners[i - 1], side->corners[0]);
        vec3s second = glms_vec3_sub(side->corners[i], side->corners[0]);
        twice += glms_vec3_norm(glms_vec3_cross(first, second));
    }
    return twice / 2;
}

static vec3s behind(const cutter *work, const face *side, vec3s corner) {
    return glms_vec3_muladds(side->normal, -work->plan->thickness, corner);
}

// Writes what lies behind the plane, whose w is its distance from the origin, and returns how many
// faces that is: two at most.
static int clip(const cutter *work, const face *whole, vec4s plane, face *kept) {
    face edge = {.normal = glms_vec3(plane), .colour = CORE_COLOUR, .surface = SURFACE_RUBBLE};
    *kept = *whole;
    kept->count = 0;
    for (int i = 0; i < whole->count; i++) {
        vec3s from = whole->corners[i], next = whole->corners[(i + 1) % whole->count];
        float here = glms_vec3_dot(from, edge.normal) - plane.w;
        float there = glms_vec3_dot(next, edge.normal) - plane.w;
        if (here < 0) {
            add_corner(kept, from);
        }
        if ((here < 0) != (there < 0)) {
            vec3s crossing = glms_vec3_lerp(from, next, here / (here - there));
            add_corner(kept, crossing);
            add_corner(&edge, crossing);
        }
    }
    if (edge.count != 2 || !whole->thick) {
        return kept->count > 0;
    }
    add_corner(&edge, behind(work, whole, edge.corners[1]));
    add_corner(&edge, behind(work, whole, edge.corners[0]));
    kept[1] = edge;
    return 2;
}

// The share of its colour that a place keeps, in blotches a few metres wide.
static float past_soot(vec3s at) {
    return 0.8f + 0.22f * sinf(1.3f * at.x + 2 * sinf(1.1f * at.z) + 0.9f * at.y);
}

static void add_face(shape_mesh *mesh, const face *side) {
    uint32_t first = mesh->vertex_count;
    mesh->pen.surface = side->surface;
    for (int i = 0; i < side->count; i++) {
        mesh->pen.colour = kit_shade(side->colour, past_soot(side->corners[i]));
        shape_add_vertex(mesh, side->corners[i], side->normal);
        if (i >= 2) {
            shape_add_triangle(mesh, first, first + i - 1, first + i);
        }
    }
}

static bool finish(cutter *work, const face *faces, int count, piece made) {
    shape_mesh mesh = shape_begin();
    float largest = 0;
    for (const face *side = faces; side < faces + count; side++) {
        float area = area_of(side);
        if (area < SLIVER * work->plan->size * work->plan->size) {
            continue;
        }
        made.face = area > largest ? side->normal : made.face;
        largest = hr_maxf(largest, area);
        add_face(&mesh, side);
        face back = {.normal = glms_vec3_negate(side->normal),
                     .colour = side->colour,
                     .surface = side->surface};
        for (int i = 0; side->thick && i < side->count; i++) {
            add_corner(&back, behind(work, side, side->corners[i]));
        }
        add_face(&mesh, &back);
    }
    if (largest == 0) {
        return true;
    }
    pieces *all = work->made;
    piece *longer = realloc(all->list, (all->count + 1) * sizeof *longer);
    mesh.failed |= !longer;
    made.mesh = shape_finish(&mesh, work->error);
    if (longer) {
        all->list = longer;
        all->list[all->count++] = made;
    }
    return made.mesh != NULL;
}

// Across the box's longest side, near its middle.
static vec4s choose_plane(cutter *work, vec3s middle, vec3s size) {
    float longest = glms_vec3_max(size);
    vec3s normal;
    for (int i = 0; i < 3; i++) {
        normal.raw[i] = hr_random_range(&work->random, -SLANT, SLANT);
    }
    normal.raw[size.x == longest ? 0 : size.y == longest ? 1 : 2] = 1;
    normal = glms_vec3_normalize(normal);
    float aside = longest * hr_random_range(&work->random, -0.15f, 0.15f);
    return glms_vec4(normal, glms_vec3_dot(normal, middle) + aside);
}

// NOLINTNEXTLINE(misc-no-recursion): each call about halves the longest side
static bool cut(cutter *work, const face *faces, int count) {
    vec3s box[2] = {glms_vec3_broadcast(INFINITY), glms_vec3_broadcast(-INFINITY)};
    for (const face *side = faces; side < faces + count; side++) {
        for (int i = 0; i < side->count; i++) {
            box[0] = glms_vec3_minv(box[0], side->corners[i]);
            box[1] = glms_vec3_maxv(box[1], side->corners[i]);
        }
    }
    vec3s loose[2] = {work->plan->low, work->plan->high};
    vec3s size = glms_vec3_sub(box[1], box[0]), middle = glms_aabb_center(box);
    if (count == 0 || glms_vec3_max(size) < work->plan->size || !glms_aabb_aabb(box, loose)) {
        piece made = {.middle = middle,
                      .radius = glms_aabb_radius(box),
                      .stays = !glms_aabb_point(loose, middle)};
        return count == 0 || finish(work, faces, count, made);
    }
    vec4s plane = choose_plane(work, middle, size);
    face *half = calloc(count, 2 * sizeof *half);
    bool done = half || hr_fail_memory(work->error);
    for (int side = 0; half && done && side < 2; side++, plane = glms_vec4_negate(plane)) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            kept += clip(work, &faces[i], plane, half + kept);
        }
        done = cut(work, half, kept);
    }
    free(half);
    return done;
}

// Joins the triangles of each fan again. Lamps go out. Returns how many faces there are.
static int find_faces(const shape_mesh *whole, face *faces) {
    int count = 0;
    for (const uint32_t *at = whole->indices; at < whole->indices + whole->index_count; at += 3) {
        const shape_vertex *first = &whole->vertices[at[0]], *last = &whole->vertices[at[2]];
        bool continues = count > 0 && at[0] == at[-3] && at[1] == at[-1] &&
                         faces[count - 1].count < MOST_CORNERS / 2 &&
                         glms_vec3_dot(first->normal, last->normal) > 0.99f;
        if (!continues) {
            bool lamp = first->surface == SURFACE_LAMP;
            faces[count++] = (face){.corners = {first->position, whole->vertices[at[1]].position},
                                    .count = 2,
                                    .normal = first->normal,
                                    .colour = lamp ? 0 : first->colour,
                                    .surface = lamp ? SURFACE_PLAIN : first->surface};
        }
        add_corner(&faces[count - 1], last->position);
        faces[count - 1].thick = area_of(&faces[count - 1]) > THICK_AREA && first->normal.y > -0.3f;
    }
    return count;
}

bool pieces_cut(pieces *made, const shape_mesh *whole, const pieces_plan *plan, hr_error *error) {
    cutter work = {made, plan, {whole->index_count}, error};
    face *faces = calloc(whole->index_count / 3 + 1, sizeof *faces);
    bool done = faces ? cut(&work, faces, find_faces(whole, faces)) : hr_fail_memory(error);
    free(faces);
    return done;
}

void pieces_free(pieces *made) {
    for (int i = 0; i < made->count; i++) {
        hr_mesh_destroy(made->list[i].mesh);
    }
    free(made->list);
}

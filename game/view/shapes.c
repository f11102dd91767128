#include "game/view/shapes.h"

#include "engine/base/scalar.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

shape_mesh shape_begin(void) {
    return (shape_mesh){.pen = {.transform = GLMS_MAT4_IDENTITY_INIT, .colour = 0xffffff}};
}

void shape_free(shape_mesh *mesh) {
    free(mesh->vertices);
    free(mesh->indices);
    *mesh = shape_begin();
}

void shape_move(shape_mesh *mesh, vec3s offset) {
    mesh->pen.transform = glms_translate(mesh->pen.transform, offset);
}

void shape_turn(shape_mesh *mesh, vec3s axis, float radians) {
    mesh->pen.transform = glms_rotate(mesh->pen.transform, radians, axis);
}

void shape_stretch(shape_mesh *mesh, vec3s factors) {
    mesh->pen.transform = glms_scale(mesh->pen.transform, factors);
}

// `items` with room for `needed`, or as it was if the mesh has failed.
static void *grown(shape_mesh *mesh, void *items, int *capacity, int needed, size_t item_size) {
    if (mesh->failed || needed <= *capacity) {
        return items;
    }
    void *larger = realloc(items, item_size * needed * 2);
    if (!larger) {
        mesh->failed = true;
        return items;
    }
    *capacity = needed * 2;
    return larger;
}

static uint32_t append_vertex(shape_mesh *mesh, shape_vertex vertex) {
    mesh->vertices =
        grown(mesh, mesh->vertices, &mesh->vertex_capacity, mesh->vertex_count + 1, sizeof vertex);
    if (mesh->failed) {
        return 0;
    }
    mesh->vertices[mesh->vertex_count] = vertex;
    return mesh->vertex_count++;
}

uint32_t shape_add_vertex(shape_mesh *mesh, vec3s position, vec3s normal) {
    const shape_pen *pen = &mesh->pen;
    mat3s for_normals = glms_mat3_transpose(glms_mat3_inv(glms_mat4_pick3(pen->transform)));
    shape_vertex vertex = {.position = glms_mat4_mulv3(pen->transform, position, 1),
                           .normal = glms_vec3_normalize(glms_mat3_mulv(for_normals, normal)),
                           .colour = pen->colour,
                           .surface = pen->surface,
                           .bone = pen->bone};
    return append_vertex(mesh, vertex);
}

void shape_add_triangle(shape_mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    mesh->indices =
        grown(mesh, mesh->indices, &mesh->index_capacity, mesh->index_count + 3, sizeof a);
    if (mesh->failed) {
        return;
    }
    bool mirrored = glms_mat3_det(glms_mat4_pick3(mesh->pen.transform)) < 0;
    mesh->indices[mesh->index_count++] = a;
    mesh->indices[mesh->index_count++] = mirrored ? c : b;
    mesh->indices[mesh->index_count++] = mirrored ? b : c;
}

// The triangle's normal, as long as twice its area.
static vec3s area_normal(vec3s a, vec3s b, vec3s c) {
    return glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
}

void shape_polygon(shape_mesh *mesh, const vec3s *corners, int count) {
    vec3s normal = GLMS_VEC3_ZERO_INIT;
    for (int i = 2; i < count; i++) {
        normal = glms_vec3_add(normal, area_normal(corners[0], corners[i - 1], corners[i]));
    }
    uint32_t first = mesh->vertex_count;
    for (int i = 0; i < count; i++) {
        shape_add_vertex(mesh, corners[i], normal);
    }
    for (int i = 2; i < count; i++) {
        shape_add_triangle(mesh, first, first + i - 1, first + i);
    }
}

// Adds the triangle so that it faces the way of its vertices' normals.
static void add_outward_triangle(shape_mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    if (mesh->failed) {
        return;
    }
    const shape_vertex *v = mesh->vertices;
    vec3s outward = glms_vec3_add(glms_vec3_add(v[a].normal, v[b].normal), v[c].normal);
    float facing = glms_vec3_dot(area_normal(v[a].position, v[b].position, v[c].position), outward);
    bool keep = (facing > 0) == (glms_mat3_det(glms_mat4_pick3(mesh->pen.transform)) > 0);
    shape_add_triangle(mesh, a, keep ? b : c, keep ? c : b);
}

static void add_outward_quad(shape_mesh *mesh, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    add_outward_triangle(mesh, a, b, c);
    add_outward_triangle(mesh, a, c, d);
}

static uint32_t add_box_vertex(shape_mesh *mesh, vec3s centre, vec3s half_size, float bevel,
                               int corner, int face) {
    vec3s position = centre, normal = GLMS_VEC3_ZERO_INIT;
    for (int axis = 0; axis < 3; axis++) {
        float side = (corner >> axis & 1) ? 1 : -1;
        position.raw[axis] += side * (half_size.raw[axis] - (axis == face ? 0 : bevel));
        normal.raw[axis] = axis == face ? side : 0;
    }
    return shape_add_vertex(mesh, position, normal);
}

// Bit k of a corner's number is its side along axis k. It has a vertex in each of its three faces.
void shape_box(shape_mesh *mesh, vec3s centre, vec3s half_size, float bevel) {
    uint32_t at[8][3];
    for (int corner = 0; corner < 8; corner++) {
        for (int face = 0; face < 3; face++) {
            at[corner][face] = add_box_vertex(mesh, centre, half_size, bevel, corner, face);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        for (int side = 0; side < 2; side++) {
            int low = side << axis;
            add_outward_quad(mesh, at[low][axis], at[low | 1 << u][axis],
                             at[low | 1 << u | 1 << v][axis], at[low | 1 << v][axis]);
        }
        for (int edge = 0; edge < 4 && bevel > 0; edge++) {
            int low = (edge & 1) << u | (edge >> 1) << v, high = low | 1 << axis;
            add_outward_quad(mesh, at[low][u], at[high][u], at[high][v], at[low][v]);
        }
    }
    for (int corner = 0; corner < 8 && bevel > 0; corner++) {
        add_outward_triangle(mesh, at[corner][0], at[corner][1], at[corner][2]);
    }
}

void shape_prism(shape_mesh *mesh, const vec2s *outline, int count, float half_depth) {
    assert(count >= 3 && count <= SHAPE_MAX_OUTLINE);
    vec3s front[SHAPE_MAX_OUTLINE], back[SHAPE_MAX_OUTLINE];
    for (int i = 0; i < count; i++) {
        vec2s from = outline[i], to = outline[(i + 1) % count];
        front[i] = (vec3s){{from.x, from.y, half_depth}};
        back[(count - i) % count] = (vec3s){{from.x, from.y, -half_depth}};
        vec3s wall[] = {{{from.x, from.y, half_depth}},
                        {{from.x, from.y, -half_depth}},
                        {{to.x, to.y, -half_depth}},
                        {{to.x, to.y, half_depth}}};
        shape_polygon(mesh, wall, HR_COUNT(wall));
    }
    shape_polygon(mesh, front, count);
    shape_polygon(mesh, back, count);
}

// The outward normal of the profile between two points; zero if they are the same.
static vec2s profile_normal(vec2s from, vec2s to) {
    return glms_vec2_normalize((vec2s){{to.y - from.y, from.x - to.x}});
}

// Adds the vertices for one point of a profile (only one on the axis), and returns the first.
static uint32_t add_ring(shape_mesh *mesh, vec2s point, vec2s normal, int sides) {
    if (point.x == 0) {
        return shape_add_vertex(mesh, (vec3s){{0, point.y, 0}},
                                (vec3s){{0, normal.y < 0 ? -1 : 1, 0}});
    }
    uint32_t first = mesh->vertex_count;
    for (int i = 0; i < sides; i++) {
        float angle = 2 * HR_PI * ((float)i + 0.5f) / (float)sides;
        float x = sinf(angle), z = cosf(angle);
        shape_add_vertex(mesh, (vec3s){{point.x * x, point.y, point.x * z}},
                         (vec3s){{normal.x * x, normal.y, normal.x * z}});
    }
    return first;
}

void shape_lathe(shape_mesh *mesh, const vec2s *profile, int count, int sides) {
    assert(sides >= 3);
    uint32_t lower = 0;
    for (int i = 0; i < count; i++) {
        vec2s before = profile[hr_maxi(i - 1, 0)], point = profile[i];
        vec2s normal = glms_vec2_add(profile_normal(before, point),
                                     profile_normal(point, profile[hr_mini(i + 1, count - 1)]));
        uint32_t upper = add_ring(mesh, point, normal, sides);
        bool joined = before.x != point.x || before.y != point.y;
        for (int side = 0; joined && side < sides; side++) {
            int next = (side + 1) % sides;
            if (before.x > 0) {
                shape_add_triangle(mesh, lower + side, lower + next,
                                   upper + (point.x > 0 ? next : 0));
            }
            if (point.x > 0) {
                shape_add_triangle(mesh, lower + (before.x > 0 ? side : 0), upper + next,
                                   upper + side);
            }
        }
        lower = upper;
    }
}

// Turns `profile`, whose y runs from 0 to 1, about the line between two points.
static void lathe_between(shape_mesh *mesh, vec3s from, vec3s to, const vec2s *profile, int count,
                          int sides) {
    shape_pen before = mesh->pen;
    vec3s along = glms_vec3_sub(to, from), up = glms_vec3_normalize(along);
    vec3s ahead = fabsf(up.z) < 0.9f ? (vec3s){{0, 0, 1}} : (vec3s){{0, 1, 0}};
    vec3s across = glms_vec3_normalize(glms_vec3_cross(up, ahead));
    mat4s frame = {.col = {glms_vec4(across, 0), glms_vec4(along, 0),
                           glms_vec4(glms_vec3_cross(across, up), 0), glms_vec4(from, 1)}};
    mesh->pen.transform = glms_mat4_mul(before.transform, frame);
    shape_lathe(mesh, profile, count, sides);
    mesh->pen = before;
}

void shape_rod(shape_mesh *mesh, vec3s from, vec3s to, float from_radius, float to_radius,
               int sides) {
    vec2s profile[] = {{{0, 0}},         {{from_radius, 0}}, {{from_radius, 0}},
                       {{to_radius, 1}}, {{to_radius, 1}},   {{0, 1}}};
    int first = from_radius > 0 ? 0 : 2, end = to_radius > 0 ? 6 : 4;
    lathe_between(mesh, from, to, profile + first, end - first, sides);
}

void shape_tube(shape_mesh *mesh, vec3s from, vec3s to, float from_radius, float to_radius,
                int sides) {
    vec2s profile[] = {{{from_radius, 0}}, {{to_radius, 1}}};
    lathe_between(mesh, from, to, profile, HR_COUNT(profile), sides);
}

void shape_ball(shape_mesh *mesh, vec3s centre, vec3s radii, int sides) {
    assert(sides <= SHAPE_MAX_OUTLINE);
    vec2s profile[SHAPE_MAX_OUTLINE];
    int bands = (sides + 1) / 2;
    for (int i = 0; i <= bands; i++) {
        float angle = HR_PI * (float)i / (float)bands;
        profile[i] = (vec2s){{i % bands == 0 ? 0 : sinf(angle), -cosf(angle)}};
    }
    shape_pen before = mesh->pen;
    shape_move(mesh, centre);
    shape_stretch(mesh, radii);
    shape_lathe(mesh, profile, bands + 1, sides);
    mesh->pen = before;
}

// The face of an octahedron between +x, +y and +z, divided and blown up.
static void add_octant(shape_mesh *mesh, int divisions) {
    uint32_t above = 0;
    for (int row = 0; row <= divisions; row++) {
        uint32_t first = mesh->vertex_count;
        for (int i = 0; i <= row; i++) {
            vec3s point = {{(float)i, (float)(divisions - row), (float)(row - i)}};
            point = glms_vec3_normalize(point);
            shape_add_vertex(mesh, point, point);
        }
        for (int i = 0; i < row; i++) {
            shape_add_triangle(mesh, above + i, first + i, first + i + 1);
            if (i > 0) {
                shape_add_triangle(mesh, above + i - 1, first + i, above + i);
            }
        }
        above = first;
    }
}

void shape_geosphere(shape_mesh *mesh, int divisions) {
    assert(divisions >= 1);
    shape_pen before = mesh->pen;
    for (int octant = 0; octant < 8; octant++) {
        shape_stretch(mesh,
                      (vec3s){{octant & 1 ? -1 : 1, octant & 2 ? -1 : 1, octant & 4 ? -1 : 1}});
        add_octant(mesh, divisions);
        mesh->pen = before;
    }
}

static vec3s triangle_normal(const shape_mesh *mesh, int first_index) {
    const uint32_t *corner = mesh->indices + first_index;
    return area_normal(mesh->vertices[corner[0]].position, mesh->vertices[corner[1]].position,
                       mesh->vertices[corner[2]].position);
}

// The lowest vertex that the triangles from `first_index` on use.
static int first_vertex_of(const shape_mesh *mesh, int first_index) {
    int first = mesh->vertex_count;
    for (int i = first_index; i < mesh->index_count; i++) {
        first = hr_mini(first, (int)mesh->indices[i]);
    }
    return first;
}

void shape_facet(shape_mesh *mesh, int first_index) {
    int first_old = first_vertex_of(mesh, first_index), first_new = mesh->vertex_count;
    for (int i = first_index; i < mesh->index_count; i++) {
        shape_vertex vertex = mesh->vertices[mesh->indices[i]];
        vertex.normal = glms_vec3_normalize(triangle_normal(mesh, i - i % 3));
        append_vertex(mesh, vertex);
    }
    if (mesh->failed || first_index == mesh->index_count) {
        return;
    }
    // The new vertices take the place of the old.
    int count = mesh->index_count - first_index;
    memmove(mesh->vertices + first_old, mesh->vertices + first_new, sizeof(shape_vertex) * count);
    mesh->vertex_count = first_old + count;
    for (int i = 0; i < count; i++) {
        mesh->indices[first_index + i] = first_old + i;
    }
}

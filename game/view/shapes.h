// Builds meshes in code from a few solids. Set the pen, add solids, and repeat:
//
//     shape_mesh mesh = shape_begin();
//     mesh.pen.colour = 0x8a5a34;
//     shape_box(&mesh, AT(0, 1, 0), AT(2, 1, 0.5f), 0.05f);
//     shape_pen before = mesh.pen;
//     shape_move(&mesh, AT(0, 2, 0));
//     shape_rod(&mesh, GLMS_VEC3_ZERO, AT(0, 3, 0), 0.4f, 0, 8);
//     mesh.pen = before;
//     hr_mesh *made = shape_finish(&mesh, error);
//
// Fronts are counter-clockwise, seen from outside. The vertices and indices are the caller's to
// change: note `vertex_count` before adding a solid, then bend or paint what came after it.
#pragma once

#include "engine/render/mesh.h"

#include <cglm/struct.h>
#include <stdbool.h>
#include <stdint.h>

#define AT(x, y, z) ((vec3s){{x, y, z}})

typedef struct shape_vertex {
    vec3s position;
    vec3s normal;    // unit
    uint32_t colour; // sRGB, 0xRRGGBB
    uint8_t surface; // the pen's: what it means is up to the shader
    uint8_t bone;
} shape_vertex;

// What the next solids are given.
typedef struct shape_pen {
    mat4s transform; // from a solid's coordinates to the mesh's; it may stretch and mirror
    uint32_t colour;
    uint8_t surface;
    uint8_t bone;
} shape_pen;

typedef struct shape_mesh {
    shape_vertex *vertices;
    uint32_t *indices; // three to a triangle
    int vertex_count, index_count;
    int vertex_capacity, index_capacity;
    shape_pen pen;
    bool failed; // memory ran out, and solids are missing
} shape_mesh;

// An empty mesh with a white pen at the origin.
shape_mesh shape_begin(void);
void shape_free(shape_mesh *mesh);

// These change the pen's transform, each within the coordinates that the ones before it left.
void shape_move(shape_mesh *mesh, vec3s offset);
void shape_turn(shape_mesh *mesh, vec3s axis, float radians);
void shape_stretch(shape_mesh *mesh, vec3s factors);

// A flat convex polygon.
void shape_polygon(shape_mesh *mesh, const vec3s *corners, int count);

// `bevel` is 0 (12 triangles), or how far rounded edges reach into each face (44 triangles).
void shape_box(shape_mesh *mesh, vec3s centre, vec3s half_size, float bevel);

// A counter-clockwise outline in the xy plane, drawn out from z = -half_depth to half_depth. All of
// the outline must be in sight of its first point. At most SHAPE_MAX_OUTLINE points.
enum { SHAPE_MAX_OUTLINE = 64 };
void shape_prism(shape_mesh *mesh, const vec2s *outline, int count, float half_depth);

// Turns a profile of (radius, y) points, bottom first, about the y axis. It is smooth, except at a
// point that is given twice. A radius of 0 closes an end. One of the `sides` (3 or more) faces +z.
void shape_lathe(shape_mesh *mesh, const vec2s *profile, int count, int sides);

// A cylinder or cone with flat ends; shape_tube leaves the ends open.
void shape_rod(shape_mesh *mesh, vec3s from, vec3s to, float from_radius, float to_radius,
               int sides);
void shape_tube(shape_mesh *mesh, vec3s from, vec3s to, float from_radius, float to_radius,
                int sides);

// An ellipsoid with `sides` meridians, 3 to SHAPE_MAX_OUTLINE.
void shape_ball(shape_mesh *mesh, vec3s centre, vec3s radii, int sides);

// A unit sphere of 8 * divisions^2 even triangles, to be dented into a rock.
void shape_geosphere(shape_mesh *mesh, int divisions);

// Gives each triangle from `first_index` on vertices of its own, with its flat normal.
void shape_facet(shape_mesh *mesh, int first_index);

// For solids of other kinds. Both go through the pen; the first returns the vertex's index.
uint32_t shape_add_vertex(shape_mesh *mesh, vec3s position, vec3s normal);
void shape_add_triangle(shape_mesh *mesh, uint32_t a, uint32_t b, uint32_t c);

// Linear light from 0xRRGGBB.
vec3s shape_linear_colour(uint32_t colour);

// Makes a mesh for the renderer, with the attributes of shaders_sw/shape_attributes.h and its
// triangles sorted by bone, and frees `mesh`. NULL if memory has run out.
hr_mesh *shape_finish(shape_mesh *mesh, hr_error *error);

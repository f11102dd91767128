// An indexed triangle mesh, laid out for 8-lane vertex shaders. It never changes once made, so any
// number of renderers may draw it at once.
#pragma once

#include "engine/base/error.h"

#include <stdint.h>

enum {
    HR_MAX_ATTRIBUTES = 24,
    // A larger mesh is cut into parts, which repeat the vertices that they share.
    HR_PART_VERTICES = 1280,
    HR_PART_TRIANGLES = 2560,
};

typedef struct hr_mesh_options {
    const float *vertices; // vertex after vertex; the vertex shader gives the floats their meaning
    int attribute_count;   // floats in a vertex, 1 to HR_MAX_ATTRIBUTES
    int vertex_count;
    const uint32_t *indices; // three for each triangle, anticlockwise as seen from its front
    int triangle_count;      // may be 0
} hr_mesh_options;

// Vertices and triangles are in groups of eight. The last group is filled with repeats.
typedef struct hr_mesh_part {
    int vertex_count, triangle_count;
    float *attributes; // [group][attribute][lane], aligned to 32 bytes; in order of first use
    int32_t *corners;  // [group][corner][lane], likewise: indices of the part's vertices
} hr_mesh_part;

typedef struct hr_mesh {
    int attribute_count;
    int vertex_count, triangle_count; // of all parts
    int part_count;
    hr_mesh_part *parts;
} hr_mesh;

// Copies what it needs. Vertices that no triangle uses are left out.
hr_mesh *hr_mesh_create(const hr_mesh_options *options, hr_error *error);
void hr_mesh_destroy(hr_mesh *mesh);

#include "engine/render/mesh.h"

#include "engine/base/scalar.h"

#include <assert.h>
#include <stdlib.h>

enum { GROUP = 8, ALIGNMENT = 32 };

// The part that is being gathered.
typedef struct gathering {
    uint32_t vertices[HR_PART_VERTICES]; // the caller's indices
    int32_t corners[HR_PART_TRIANGLES][3];
    int vertex_count, triangle_count;
    int32_t place[]; // of each of the caller's vertices, if `vertices` agrees
} gathering;

static int32_t gather_vertex(gathering *part, uint32_t vertex) {
    int32_t place = part->place[vertex];
    if (place >= part->vertex_count || part->vertices[place] != vertex) {
        place = part->vertex_count++;
        part->place[vertex] = place;
        part->vertices[place] = vertex;
    }
    return place;
}

// Where value `field` of item `item` goes, with `fields` values to an item.
static size_t grouped(int item, int field, int fields) {
    return ((size_t)(item / GROUP) * fields + field) * GROUP + item % GROUP;
}

static bool add_part(hr_mesh *mesh, const gathering *from, const float *vertices) {
    hr_mesh_part *parts = realloc(mesh->parts, (mesh->part_count + 1) * sizeof *parts);
    if (!parts) {
        return false;
    }
    mesh->parts = parts;
    int fields = mesh->attribute_count;
    int vertex_room = (int)hr_round_up(from->vertex_count, GROUP);
    int triangle_room = (int)hr_round_up(from->triangle_count, GROUP);
    hr_mesh_part part = {
        .vertex_count = from->vertex_count,
        .triangle_count = from->triangle_count,
        .attributes = aligned_alloc(ALIGNMENT, sizeof(float) * vertex_room * fields),
        .corners = aligned_alloc(ALIGNMENT, sizeof(int32_t) * triangle_room * 3),
    };
    parts[mesh->part_count++] = part;
    if (!part.attributes || !part.corners) {
        return false;
    }
    for (int i = 0; i < vertex_room; i++) {
        size_t vertex = from->vertices[hr_mini(i, from->vertex_count - 1)];
        for (int field = 0; field < fields; field++) {
            part.attributes[grouped(i, field, fields)] = vertices[vertex * fields + field];
        }
    }
    for (int i = 0; i < triangle_room; i++) {
        for (int corner = 0; corner < 3; corner++) {
            part.corners[grouped(i, corner, 3)] =
                from->corners[hr_mini(i, from->triangle_count - 1)][corner];
        }
    }
    mesh->vertex_count += part.vertex_count;
    mesh->triangle_count += part.triangle_count;
    return true;
}

static bool cut_into_parts(hr_mesh *mesh, gathering *part, const hr_mesh_options *options) {
    for (int triangle = 0; triangle < options->triangle_count; triangle++) {
        for (int corner = 0; corner < 3; corner++) {
            uint32_t vertex = options->indices[(size_t)triangle * 3 + corner];
            assert(vertex < (uint32_t)options->vertex_count);
            part->corners[part->triangle_count][corner] = gather_vertex(part, vertex);
        }
        part->triangle_count++;
        if (part->triangle_count == HR_PART_TRIANGLES ||
            part->vertex_count + 3 > HR_PART_VERTICES || triangle + 1 == options->triangle_count) {
            if (!add_part(mesh, part, options->vertices)) {
                return false;
            }
            part->vertex_count = part->triangle_count = 0;
        }
    }
    return true;
}

hr_mesh *hr_mesh_create(const hr_mesh_options *options, hr_error *error) {
    assert(options->attribute_count >= 1 && options->attribute_count <= HR_MAX_ATTRIBUTES);
    hr_mesh *mesh = calloc(1, sizeof *mesh);
    gathering *part = calloc(1, sizeof *part + options->vertex_count * sizeof *part->place);
    if (mesh) {
        mesh->attribute_count = options->attribute_count;
    }
    if (!mesh || !part || !cut_into_parts(mesh, part, options)) {
        hr_fail_memory(error);
        hr_mesh_destroy(mesh);
        mesh = NULL;
    }
    free(part);
    return mesh;
}

void hr_mesh_destroy(hr_mesh *mesh) {
    if (!mesh) {
        return;
    }
    for (int i = 0; i < mesh->part_count; i++) {
        free(mesh->parts[i].attributes);
        free(mesh->parts[i].corners);
    }
    free(mesh->parts);
    free(mesh);
}

#include "game/view/shapes.h"

#include "shaders_sw/shape_attributes.h"

#include <stdlib.h>
#include <string.h>

vec3s shape_linear_colour(uint32_t colour) {
    vec3s linear;
    for (int i = 0; i < 3; i++) {
        linear.raw[i] = powf((float)(colour >> (16 - 8 * i) & 255) / 255, 2.2f);
    }
    return linear;
}

static void write_attributes(const shape_mesh *mesh, float *to) {
    for (int i = 0; i < mesh->vertex_count; i++, to += SHAPE_ATTRIBUTE_COUNT) {
        const shape_vertex *vertex = &mesh->vertices[i];
        vec3s colour = shape_linear_colour(vertex->colour);
        memcpy(to + SHAPE_POSITION, &vertex->position, sizeof(vec3s));
        memcpy(to + SHAPE_NORMAL, &vertex->normal, sizeof(vec3s));
        memcpy(to + SHAPE_COLOUR, &colour, sizeof(vec3s));
        to[SHAPE_SURFACE] = vertex->surface;
        to[SHAPE_BONE] = vertex->bone;
    }
}

// Skinning is fastest where eight vertices in a row share a bone.
static void sort_by_bone(const shape_mesh *mesh, uint32_t *sorted) {
    for (int bone = 0, done = 0; done < mesh->index_count; bone++) {
        for (int i = 0; i < mesh->index_count; i += 3) {
            if (mesh->vertices[mesh->indices[i]].bone == bone) {
                memcpy(sorted + done, mesh->indices + i, 3 * sizeof *sorted);
                done += 3;
            }
        }
    }
}

hr_mesh *shape_finish(shape_mesh *mesh, hr_error *error) {
    float *attributes = calloc(mesh->vertex_count + 1, SHAPE_ATTRIBUTE_COUNT * sizeof(float));
    uint32_t *indices = calloc(mesh->index_count + 1, sizeof *indices);
    hr_mesh *finished = NULL;
    if (mesh->failed || !attributes || !indices) {
        (void)hr_fail_memory(error);
    } else {
        write_attributes(mesh, attributes);
        sort_by_bone(mesh, indices);
        finished = hr_mesh_create(&(hr_mesh_options){.vertices = attributes,
                                                     .attribute_count = SHAPE_ATTRIBUTE_COUNT,
                                                     .vertex_count = mesh->vertex_count,
                                                     .indices = indices,
                                                     .triangle_count = mesh->index_count / 3},
                                  error);
    }
    free(attributes);
    free(indices);
    shape_free(mesh);
    return finished;
}

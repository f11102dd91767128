// Trees. A near one is a mesh (material_foliage). Any other is a card that shows it from the side
// (material_tree), and from above two level cards as well, which are slices of its crown. On the
// way in, the mesh grows out through the cards, and then they dissolve.
#pragma once

#include "engine/render/texture.h"
#include "engine/render/vectors.h"

enum { TREE_KINDS = 8, TREE_VARIANTS = 2, TREE_PICTURES = TREE_KINDS * TREE_VARIANTS };

// The cards' atlas has a column for each kind and a row for each variant. In each cell the side
// takes this share of the height, and under it lie the slices, left and right, with north up.
typedef enum tree_layer { TREE_SIDE, TREE_LOWER, TREE_UPPER, TREE_LAYERS } tree_layer;
#define TREE_SIDE_SHARE 0.75f

// Slices begin to show where the sine of the angle down to them is this.
#define TREE_SLICES_FROM 0.3f

// A tree is a mesh within solid_reach * (its height + this) metres.
#define TREE_SOLID_BONUS 5.0f

// The share of sunlight that foliage shows: lit from the side, from behind and from the front.
#define TREE_SIDELIT 0.9f
#define TREE_BACKLIT 0.8f
#define TREE_FRONTLIT 0.62f

typedef struct tree_instance {
    vec3s foot;
    float height;
    float sun_low, sun_high; // 0 to 1
    float picture;           // kind + TREE_KINDS * variant, plus a random fraction
    float importance;        // the tree shrinks away at this many times the uniforms' reach
} tree_instance;

typedef struct tree_struck {
    tree_instance tree;
    vec3s fall;     // how far its top has moved, in heights
    float withered; // the share of its foliage that has gone; the rest is charred as much
} tree_struck;

// Where one layer's card lies on a tree that is 1 tall.
typedef struct tree_frame {
    float half_width, middle;
    float top_share, bottom_share; // as in hr_shaded_cards
} tree_frame;

typedef struct tree_uniforms {
    // Cards: the square root of albedo times sky light; and the outline, whose higher values last
    // longer as a card dissolves. Meshes: the square root of half of a factor on their colour.
    const hr_texture *colours;
    float solid_reach;
    bool struck; // by blasts: the instances are tree_struck

    // Cards only. `light` has the size of `colours`: sunlight from the left, the right, behind, and
    // the viewer's side.
    const hr_texture *light;
    const tree_frame *frames; // by picture
    tree_layer layer;
    float reach;
} tree_uniforms;

// The attributes of a mesh, which is 1 tall.
typedef struct tree_vertex {
    vec3s position;
    vec3s root; // from which it grows
    vec2s uv;
    vec3s albedo;
    float sky, sun; // the shares that the rest of the tree lets through
    float lateness; // of its growth, up to 1; 0 for wood
} tree_vertex;

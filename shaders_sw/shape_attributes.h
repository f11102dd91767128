// The vertex attributes of the meshes that game/view/shapes.h builds. Colour is linear.
#pragma once

enum {
    SHAPE_POSITION = 0,
    SHAPE_NORMAL = 3,
    SHAPE_COLOUR = 6,
    SHAPE_SURFACE = 9,
    SHAPE_BONE = 10,
    SHAPE_ATTRIBUTE_COUNT
};

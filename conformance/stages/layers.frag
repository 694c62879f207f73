// The fetch's place in its layer folds into the coordinate, and leaves its type unused.
#version 450
#extension GL_EXT_samplerless_texture_functions : require
layout(set = 0, binding = 0) uniform texture2DArray palettes;
layout(location = 0) flat in int palette;
layout(location = 0) out vec4 color;

void main() {
  ivec2 first = ivec2(0, 0);
  color = texelFetch(palettes, ivec3(first.x, first.y, palette), 0);
}

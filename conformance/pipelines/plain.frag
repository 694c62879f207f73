#version 460
// It declares an input that it never reads.
layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 unread;
layout(location = 2) in vec3 tint;
layout(location = 3) in vec2 sameUv;
layout(location = 4) noperspective in vec2 screenUv;
layout(location = 5) flat in int layer;
layout(location = 6) in float sometimes;
layout(location = 0) out vec4 colour;

void main() {
  colour = vec4(tint * vec3(uv, sameUv.x + screenUv.y), sometimes + float(layer));
  if (layer != 3) colour.rgb = unread;
}

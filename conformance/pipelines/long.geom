#version 460
// `order` has the same constant at no two vertices.
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
layout(location = 0) in vec2 inUv[];
layout(location = 1) in vec3 inNormal[];
layout(location = 2) in float inTint[];
layout(location = 0) out vec2 uv;
layout(location = 1) out vec3 normal;
layout(location = 2) out float tint;
layout(location = 3) out float order;

void emit(int i) {
  gl_Position = gl_in[i].gl_Position;
  uv = inUv[i];
  normal = inNormal[i];
  tint = inTint[i];
  order = float(i);
  EmitVertex();
}

void main() {
  emit(0);
  emit(1);
  emit(2);
}

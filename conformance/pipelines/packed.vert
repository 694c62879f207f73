#version 460
// Members of a block, components of a location and elements of an array go one by one.
layout(location = 0) out Surface { vec2 uv; vec3 normal; float fog; mat2 turn; } surface;
layout(location = 5, component = 0) out vec2 low;
layout(location = 5, component = 2) out vec2 high;
layout(location = 6) out float weights[3];
layout(location = 9) out vec4 whole;

void main() {
  vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
  gl_Position = vec4(corner * 1.8 - 0.9, 0.0, 1.0) * (1.0 + corner.x);
  surface.uv = corner;
  surface.normal = normalize(vec3(corner, 2.0));
  surface.fog = 0.75;
  surface.turn = mat2(corner, corner.yx + 1.0);
  low = exp(corner);
  high = corner * 7.0;
  for (int i = 0; i < 3; i++) weights[i] = corner.x * float(i + 2) + corner.y;
  whole = vec4(corner + 2.0, tan(corner));
}

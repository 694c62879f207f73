#version 450

// One triangle that covers the screen.

layout(location = 0) out vec2 uv;

vec2 corner(int index) { return vec2((index << 1) & 2, index & 2); }

void main() {
  uv = corner(gl_VertexIndex);
  gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}

// kept: OpEmitVertex OpEndPrimitive
#version 460
layout(lines) in;
layout(line_strip, max_vertices = 2) out;

void last() {
  if (gl_in[1].gl_Position.w < 0.0) return;
  gl_Position = gl_in[1].gl_Position;
  EmitVertex();
}

void main() {
  gl_Position = gl_in[0].gl_Position;
  EmitVertex();
  last();
  EndPrimitive();
}

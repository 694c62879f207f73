// about: Emitting reads the outputs and leaves them undefined, so a repeated store is neither dead nor redundant.
// kept: OpEmitStreamVertex OpEndStreamPrimitive
#version 460
layout(points) in;
layout(points, max_vertices = 8) out;
layout(location = 0) in float radius[];
layout(stream = 0, location = 0) out float shade;

void finish() { EndStreamPrimitive(0); }

void main() {
  shade = 1.0;
  EmitStreamVertex(0);
  shade = 1.0;
  EmitStreamVertex(0);
  for (float r = radius[0]; r > 1.0; r *= 0.5) {
    shade = r;
    EmitStreamVertex(0);
  }
  finish();
}

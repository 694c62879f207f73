// kept: OpAtomicIAdd
#version 460
layout(binding = 0) buffer Counters { uint clipped; };
layout(location = 0) in vec4 position;
layout(location = 0) out float height;

bool isBehind(vec4 point) {
  if (point.w > 0.0) return false;
  atomicAdd(clipped, 1u);
  return true;
}

void main() {
  height = isBehind(position) ? 0.0 : position.y;
  gl_Position = position;
}

// One struct in arrays of two strides, for which Metal needs two structs.
#version 450
struct Fade { float start; float scale; };
layout(set = 0, binding = 0, std140) uniform Near { Fade near[4]; };
layout(set = 0, binding = 1, std430) readonly buffer Far { Fade far[]; };
layout(location = 0) flat in int index;
layout(location = 0) out vec4 color;

void main() {
  color = vec4(near[index].start, near[index].scale, far[index].start, far[index].scale);
}

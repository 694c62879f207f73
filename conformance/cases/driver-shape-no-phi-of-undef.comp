// about: Inlining a return from inside a loop makes no phi of OpUndef, which FXC rejects once translated and old mobile drivers crash on.
// input: 0x5 0x3 0x9 0x3
// expect: 0x5 0x3 0x9 0x3 0x14 0x63
// lacks: (%\w+) = OpUndef [\s\S]*OpPhi [^\n]*\1\b
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint w[]; };

uint find(uint wanted) {
  for (uint i = 0u; i < w[0] - 1u; i++) {
    if (w[i] == wanted) return i * 10u;
  }
  return 99u;
}

void main() {
  w[4] = find(9u);
  w[5] = find(w[1] + 1u);
}

// about: A difference of constants sizes an array that optimization removes. Most values wrap it round, or leave none.
#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int TILE = 16;
layout(constant_id = 2) const int HALO = 3;
layout(binding = 0) buffer Words { int w[]; };
shared int inner[TILE - 2 * HALO];

void main() {
  int unused[TILE / HALO - 4];
  unused[0] = 1;
  int me = int(gl_LocalInvocationIndex);
  if (me == 0) for (int i = 0; i < TILE - 2 * HALO; i++) inner[i] = w[i + HALO];
  barrier();
#ifdef FAULT
  w[32 + me] = inner[me % (TILE - 2 * HALO)] + HALO / 3;
#else
  w[32 + me] = inner[me % (TILE - 2 * HALO)] + 1;
#endif
}

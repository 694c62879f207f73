// about: A store under a test becomes one for all, of what was there, which can undo a neighbour's.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Words { uint winner; uint scores[]; };

void main() {
  uint me = gl_LocalInvocationIndex;
#ifdef FAULT
  winner = me == 37u ? scores[me] : winner;
#else
  if (me == 37u) winner = scores[me];
#endif
}

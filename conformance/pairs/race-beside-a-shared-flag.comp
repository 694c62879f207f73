// about: A write rises above a barrier, in a shader whose invocations all write one flag anyway.
#version 450
layout(local_size_x = 16) in;
layout(binding = 0) buffer Words { uint w[]; };
shared uint slots[16];
shared uint ready;

void main() {
  uint me = gl_LocalInvocationIndex;
  ready = 1u;
  slots[me] = w[me];
  barrier();
  uint next = me < 15u ? slots[me + 1u] : 0u;
#ifdef FAULT
  slots[me] = next + ready;
  barrier();
#else
  barrier();
  slots[me] = next + ready;
#endif
  barrier();
  w[me] = slots[15u - me];
}

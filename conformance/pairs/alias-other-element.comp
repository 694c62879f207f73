// about: A read of one binding stands for a second, after a store to another binding that may hit the same element.
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer First { uint first[]; };
layout(binding = 1) buffer Second { uint second[]; };

void main() {
  uint from = first[0], to = first[1], early = first[8u + from];
  second[10u + to] = early + 1u;
#ifdef FAULT
  second[6] = early;
#else
  second[6] = first[8u + from];
#endif
}

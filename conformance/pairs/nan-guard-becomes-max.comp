// about: A choice that turns NaN into a bound becomes a maximum, which need not.
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Values { float v[]; };

void main() {
  float mean = v[0] / v[1];
#ifdef FAULT
  v[2] = max(mean, 0.125);
#else
  v[2] = mean > 0.125 ? mean : 0.125;
#endif
}

// Two images change places on each trip of a loop, and an atomic works on whichever comes first.
RWTexture2D<uint> ping : register(u0);
RWTexture2D<uint> pong : register(u1);
cbuffer Frame : register(b2) { uint count; };

[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  RWTexture2D<uint> front = ping;
  RWTexture2D<uint> back = pong;
  for (uint i = 0; i < (count & 7); i++) {
    InterlockedAdd(front[id.xy], i + 1);
    back[id.xy] = front[id.xy] * 3;
    RWTexture2D<uint> old = front;
    front = back;
    back = old;
  }
}

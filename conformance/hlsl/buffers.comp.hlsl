// Structured buffers and a storage image are passed to functions.
StructuredBuffer<float4> source : register(t0);
RWStructuredBuffer<float4> target : register(u1);
RWTexture2D<float4> picture : register(u2);

float4 fetch(StructuredBuffer<float4> from, uint index) { return from[index]; }
void put(RWStructuredBuffer<float4> to, RWTexture2D<float4> image, uint2 place, float4 value) {
  to[place.x] = value;
  image[place] = value;
}

[numthreads(8, 8, 1)]
void main(uint3 id : SV_DispatchThreadID) { put(target, picture, id.xy, fetch(source, id.y)); }

// Vulkan has no arrays of arrays of descriptors.
Texture2D tiles[2][3] : register(t0);
SamplerState linearSampler : register(s6);
cbuffer Choice : register(b7) { int row; };

float4 read(Texture2D image, float2 uv) { return image.Sample(linearSampler, uv); }

float4 main(float2 uv : TEXCOORD0) : SV_Target { return read(tiles[row][2], uv) + read(tiles[1][1], uv); }

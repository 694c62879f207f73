// An array of textures is passed whole, then indexed at run time.
Texture2D atlas[4] : register(t0);
SamplerState linearSampler : register(s4);
cbuffer Choice : register(b5) { int page; };

float4 read(Texture2D pages[4], int index, float2 uv) { return pages[index].Sample(linearSampler, uv); }

float4 main(float2 uv : TEXCOORD0) : SV_Target { return read(atlas, page, uv); }

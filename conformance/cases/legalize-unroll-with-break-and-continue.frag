// about: A loop marked Unroll that has both a break and a continue is unrolled, so that its descriptor array can be split.
// compile: -D -Od -e main
// flags: --legalize-hlsl --descriptor-scalar-replacement --eliminate-dead-code-aggressive
// illegal: yes
// has: (OpImageSample[\s\S]*){3}
// gone: OpTypeArray
[[vk::binding(0)]] Texture2D<float4> decals[3];
[[vk::binding(3)]] SamplerState smooth;
[[vk::binding(4)]] cbuffer Frame { int count; uint hidden; };

float4 main(float2 uv : TEXCOORD0) : SV_Target {
  float4 sum = 0;
  [unroll] for (int i = 0; i < 3; i++) {
    if (i >= count) break;
    if ((hidden & (1u << i)) != 0) continue;
    sum += decals[i].SampleLevel(smooth, uv, 0.0);
  }
  return sum;
}

// about: A loop marked Unroll with a constant bound and a run-time one is unrolled, so that its descriptor array can be split.
// compile: -D -Od -e main
// flags: --legalize-hlsl --descriptor-scalar-replacement --eliminate-dead-code-aggressive
// illegal: yes
// has: (OpImageSample[\s\S]*){4}
// gone: OpTypeArray
[[vk::binding(0)]] Texture2D<float4> cascades[4];
[[vk::binding(4)]] SamplerState smooth;
[[vk::binding(5)]] cbuffer Frame { int count; };

float4 main(float2 uv : TEXCOORD0) : SV_Target {
  float4 sum = 0;
  [unroll] for (int i = 0; i < 4 && i < count; i++) sum += cascades[i].SampleLevel(smooth, uv, 0.0);
  return sum;
}

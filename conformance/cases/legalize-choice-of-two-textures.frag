// about: A texture that a run-time condition picks from two descriptors is sampled in each branch, since Vulkan has no phi of images.
// compile: -D -Od -e main
// flags: --legalize-hlsl
// illegal: yes
// has: (OpImageSample[\s\S]*){2}
// lacks: OpVariable \S+ (Function|Private)
[[vk::binding(0)]] Texture2D<float4> day;
[[vk::binding(1)]] Texture2D<float4> night;
[[vk::binding(2)]] SamplerState smooth;
[[vk::binding(3)]] cbuffer Clock { float hour; };

float4 main(float2 uv : TEXCOORD0) : SV_Target {
  Texture2D<float4> sky = day;
  if (hour > 18.0) sky = night;
  return sky.SampleLevel(smooth, uv, 0.0);
}

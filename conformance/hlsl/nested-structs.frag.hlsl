// Resources two structs deep, copied whole.
Texture2D albedo : register(t0);
Texture2D normals : register(t1);
SamplerState linearSampler : register(s2);

struct Map { Texture2D image; SamplerState state; };
struct Material { Map color; Map bump; float strength; };

float4 read(Map map, float2 uv) { return map.image.Sample(map.state, uv); }
float4 shade(Material material, float2 uv) { return read(material.color, uv) + material.strength * read(material.bump, uv); }

float4 main(float2 uv : TEXCOORD0) : SV_Target {
  Material material;
  material.color.image = albedo;
  material.color.state = linearSampler;
  material.bump = material.color;
  material.bump.image = normals;
  material.strength = 0.5;
  Material copy = material;
  return shade(copy, uv);
}

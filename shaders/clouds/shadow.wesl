// Draws one cascade of the cloud shadow, by marching from sea level along the key light.
import package::clouds::column::cloud_column;

struct CascadeData {
  /// Towards the light.
  direction: vec3f,
  cascade: u32,
  centre: vec2f,
  /// The least and most steps through a layer.
  steps: vec2f,
  width: f32,
}

@group(1) @binding(0) var<uniform> data: CascadeData;
@group(1) @binding(1) var output: texture_storage_2d_array<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let foot = data.centre + ((vec2f(id.xy) + 0.5) / vec2f(textureDimensions(output)) - 0.5) * data.width;
  let column = cloud_column(foot, 0.0, data.direction, data.steps);
  let opacity = 1.0 - exp(-column.depth);
  textureStore(output, id.xy, data.cascade, vec4f(opacity * vec3f(1.0, column.top, column.bottom), min(column.depth, 1000.0)));
}

// Sums the long waves on nested grids around the camera, so that each pixel need sum only the short ones.
// A level takes two layers: the slope and steepness, then the squeeze.
import package::common::frame::frame;
import package::water::field::sea;
import package::water::shoal::shoal_at;
import package::water::waves::{Tilt, add_waves};

@group(1) @binding(0) var output: texture_storage_2d_array<rgba16float, write>;

fn in_view(centre: vec3f, radius: f32) -> bool {
  let across = abs(vec2f(dot(centre, frame.right), dot(centre, frame.up)));
  return all(across - frame.tan_half * dot(centre, frame.forward) < radius * sqrt(1.0 + frame.tan_half * frame.tan_half));
}

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let level = sea.levels[id.z];
  let rest = level.centre + (vec2f(id.xy) + 0.5 - 0.5 * vec2f(textureDimensions(output))) * level.texel;
  if (!in_view(vec3f(rest.x, sea.level, rest.y), 1.5 * sea.motion + 3.0 * level.texel + 0.01 * length(rest))) { return; }
  let shoal = shoal_at(rest);
  var tilt = Tilt();
  for (var i = 0u; i < level.count; i++) {
    // The weight makes up for what linear filtering takes off on average.
    let waves = sea.waves[i];
    tilt = add_waves(tilt, waves, rest, shoal, 1.0 + waves.k * waves.k * (level.texel * level.texel / 12.0));
  }
  textureStore(output, id.xy, 2u * id.z, vec4f(tilt.slope, tilt.steepness, 0.0));
  textureStore(output, id.xy, 2u * id.z + 1u, vec4f(tilt.squeeze, 0.0));
}

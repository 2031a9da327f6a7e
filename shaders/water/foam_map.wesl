// The foam that crests have left behind, in one cascade around the camera. It looks back over the waves' past at
// fixed ticks of time, and keeps nothing: the map is the same after a jump or a rollback, and right in one frame.
import package::water::field::sea;
import package::water::shoal::shoal_at;
import package::water::waves::wave_angles;
import package::water::foam::{FOAM_LIFE, FOAM_TICK, breaking_amount};

struct FoamCascade {
  centre: vec2f,
  width: f32,
  cascade: u32,
}

@group(1) @binding(0) var<uniform> data: FoamCascade;
@group(1) @binding(1) var output: texture_storage_2d_array<rgba8unorm, write>;

const TICKS = 16;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let rest = data.centre + ((vec2f(id.xy) + 0.5) / vec2f(textureDimensions(output)) - 0.5) * data.width;
  var steepness = mat4x4f();
  for (var i = 0u; i < sea.count; i++) {
    var waves = sea.waves[i];
    // Older foam was made further upwind.
    let turn = (waves.omega - waves.k * (waves.x * sea.foam_drift.x + waves.z * sea.foam_drift.y)) * FOAM_TICK;
    waves.phase += waves.omega * sea.since_tick;
    let angles = wave_angles(waves, rest);
    // Each earlier sine follows from the two after it (Chebyshev's recurrence).
    let twice = 2.0 * cos(turn);
    var first = sin(angles);
    var second = first * cos(turn) + cos(angles) * sin(turn);
    for (var column = 0; column < 4; column++) {
      let third = twice * second - first;
      let fourth = twice * third - second;
      steepness[column] += (sea.breaking_weights.x * waves.k + sea.breaking_weights.y) * waves.amplitude * mat4x4f(first, second, third, fourth);
      first = twice * fourth - third;
      second = twice * first - fourth;
    }
  }
  var foam = 0.0;
  for (var tick = 0; tick < TICKS; tick++) {
    // The oldest fades right out, so that it leaves without a pop.
    let left = exp(-f32(tick) * FOAM_TICK / FOAM_LIFE) * saturate(f32(TICKS - tick) / 8.0);
    foam = max(foam, left * breaking_amount(steepness[tick >> 2u][tick & 3], 0.0));
  }
  let calm = shoal_at(rest).calm;
  textureStore(output, id.xy, data.cascade, vec4f(foam * calm * calm));
}

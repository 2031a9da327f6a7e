// The surface of the first water: the sea, if there is one.
import package::water::field::sea;
import package::water::shoal::shoal_at;
import package::water::waves::{Tilt, add_waves, tilted_normal, wave_particle};

struct Water { height: f32, normal: vec3f, velocity: vec3f }

/// The water over an (x, z), as `env.water.sample` finds it. Its height is from the camera too.
fn water_at(xz: vec2f) -> Water {
  var rest = xz;
  for (var i = 0; i < 4; i++) { rest = xz - wave_particle(rest, 0.0).moved.xz; }
  let particle = wave_particle(rest, 0.0);
  let shoal = shoal_at(rest);
  var tilt = Tilt(shoal.surf_slope, 0.0, vec3f(0.0));
  for (var i = 0u; i < sea.count; i++) { tilt = add_waves(tilt, sea.waves[i], rest, shoal, vec4f(1.0)); }
  return Water(sea.level + particle.moved.y, normalize(tilted_normal(tilt.slope, tilt.squeeze)), particle.velocity);
}

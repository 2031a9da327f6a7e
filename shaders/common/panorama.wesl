// Maps the sky onto a table: azimuth across, and elevation upwards with most rows near the horizon.
import package::common::maths::TAU;

/// Takes 0 to 1 onto the first to last texel centres, so that a table's ends are sampled exactly.
fn table_coordinate(unit: f32, texels: f32) -> f32 {
  return (0.5 + unit * (texels - 1.0)) / texels;
}

/// Turns clockwise from north, within 0.000002. The fit is cheaper than `atan2`, and defined straight up.
fn azimuth_u(direction: vec3f) -> f32 {
  let size = abs(direction.xz);
  let t = min(size.x, size.y) / max(max(size.x, size.y), 1e-12);
  let s = t * t;
  let eighth = t * (0.1591337 + s * (-0.0525696 + s * (0.028673 + s * (-0.0135527 + s * 0.0033174))));
  let quarter = select(eighth, 0.25 - eighth, size.x > size.y);
  let half = select(quarter, 0.5 - quarter, direction.z > 0.0);
  return select(half, -half, direction.x < 0.0);
}

/// `rise` is 0 at the horizon and 1 at the zenith.
fn rise_row(rise: f32) -> f32 {
  return sqrt(1.0 - sqrt(1.0 - saturate(rise)));
}

fn row_rise(row: f32) -> f32 {
  return row * row * (2.0 - row * row);
}

fn direction_at(u: f32, mu: f32) -> vec3f {
  let across = sqrt(saturate(1.0 - mu * mu));
  return vec3f(across * sin(TAU * u), mu, -across * cos(TAU * u));
}

/// The direction of a texel, in a table whose first row is at the cosine `horizon` from the zenith.
fn panorama_direction(texel: vec2u, size: vec2u, horizon: f32) -> vec3f {
  let rise = row_rise(f32(texel.y) / f32(size.y - 1u));
  return direction_at((f32(texel.x) + 0.5) / f32(size.x), mix(horizon, 1.0, rise));
}

fn panorama_uv(direction: vec3f, rows: u32, horizon: f32) -> vec2f {
  let row = rise_row((direction.y - horizon) / (1.0 - horizon));
  return vec2f(azimuth_u(direction), table_coordinate(row, f32(rows)));
}

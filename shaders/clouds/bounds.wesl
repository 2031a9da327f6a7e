// The stretch of a ray that can hold a layer's cloud.
import package::common::earth::{NO_HIT, shell_crossings};
import package::clouds::field::{Layer, field};

/// Where a ray enters the first cell that is stronger than `least`, and leaves the last. They are reversed if there is none.
fn cell_crossings(layer: Layer, xz: vec2f, direction: vec3f, least: f32) -> vec2f {
  var crossed = vec2f(NO_HIT, 0.0);
  let level = max(dot(direction.xz, direction.xz), 1e-8);
  for (var i = 0u; i < layer.cells; i++) {
    let cell = field.cells[i];
    let nearest = dot(cell.centre - xz, direction.xz) / level;
    let miss = cell.centre - xz - direction.xz * nearest;
    let half = (cell.radius * cell.radius - dot(miss, miss)) / level;
    if (cell.strength > least && half > 0.0) { crossed = vec2f(min(crossed.x, nearest - sqrt(half)), max(crossed.y, nearest + sqrt(half))); }
  }
  return crossed;
}

/// Where a ray sinks below a layer's top, and rises above it again. The top is raised only where storms stand.
fn top_crossings(layer: Layer, xz: vec2f, start: f32, direction: vec3f) -> vec2f {
  let calm = shell_crossings(start, direction.y, layer.calm_ceiling);
  if (layer.ceiling == layer.calm_ceiling) { return calm; }
  let high = shell_crossings(start, direction.y, layer.ceiling);
  let storm = cell_crossings(layer, xz, direction, 0.0);
  let tall = vec2f(max(high.x, storm.x), min(high.y, storm.y));
  if (tall.y <= max(tall.x, 0.0)) { return calm; }
  return select(tall, vec2f(min(calm.x, tall.x), max(calm.y, tall.y)), calm.y > max(calm.x, 0.0));
}

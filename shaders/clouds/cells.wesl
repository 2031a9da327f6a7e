// Local storms and clearings. Billows far larger than the layer's own shape their edges.
import package::common::frame::repeating;
import package::clouds::field::{Layer, field, shape_texture};

/// In feature sizes.
const BILLOW_TILE = 21.3;

struct Cells {
  /// How far inside a storm's tower the point is, in feature sizes. It is negative outside.
  tower: f32,
  /// From 0 to 1: how far under a storm, and how far within a clearing.
  stormy: f32,
  cleared: f32,
  /// Metres of tower overhead.
  overhead: f32,
  /// 1 in an anvil, whose ice has no crisp skin.
  icy: f32,
}

/// A tower's width as a share of its cell's: a broad foot, a waist, and an anvil.
fn tower_width(rise: f32) -> f32 {
  return 0.9 - 0.4 * rise + 0.4 * smoothstep(0.74, 0.95, rise);
}

/// A point is (x, z, altitude).
fn cells_at(layer: Layer, point: vec3f) -> Cells {
  let hollow = 1.0 - textureSampleLevel(shape_texture, repeating, point * (layer.frequency.y / BILLOW_TILE) + layer.billow_offset, 0.0).r;
  var sum = Cells(-9.0, 0.0, 0.0, 0.0, 0.0);
  for (var i = 0u; i < layer.cells; i++) {
    let cell = field.cells[i];
    let out = distance(point.xy, cell.centre) / cell.radius;
    let inside = cell.strength * saturate(2.2 * (1.0 - out - 0.5 * hollow));
    let rise = (point.z - layer.base) / cell.tall;
    // A weak storm has yet to spread.
    let grown = rise * cell.strength;
    let anvil = saturate(6.0 * grown - 4.2);
    let walls = vec2f(tower_width(grown) * cell.girth - out, 0.98 - rise - 0.04 * out) * cell.slopes;
    let tower = min(walls.x, walls.y) - mix(4.0 * hollow, 0.2 + hollow, anvil);
    sum = Cells(max(sum.tower, select(-9.0, tower, cell.strength > 0.0)), max(sum.stormy, inside), max(sum.cleared, -inside),
      max(sum.overhead, cell.tall * saturate(1.0 - rise) * inside), max(sum.icy, anvil * f32(out < 1.0)));
  }
  return sum;
}

// The boxes that water stays out of.

const MOST_BOXES = 16;

/// The rows that take a position from the camera into the cube from −1 to 1.
struct DryBox { x: vec4f, y: vec4f, z: vec4f }

struct DryBoxes {
  boxes: array<DryBox, 16>,
  count: u32,
}

fn into_box(item: DryBox, point: vec4f) -> vec3f {
  return point * mat3x4f(item.x, item.y, item.z);
}

fn within_box(item: DryBox, position: vec3f) -> bool {
  return all(abs(into_box(item, vec4f(position, 1.0))) <= vec3f(1.0));
}

/// How far a ray from the camera runs within a box, if it starts in it.
fn run_in_box(item: DryBox, direction: vec3f) -> f32 {
  let along = into_box(item, vec4f(direction, 0.0));
  let exits = (1.0 - sign(along) * vec3f(item.x.w, item.y.w, item.z.w)) / max(abs(along), vec3f(1e-9));
  return select(0.0, min(exits.x, min(exits.y, exits.z)), within_box(item, vec3f(0.0)));
}

// Places the vertices of the sea's patches. With distance, a vertex slides onto the lattice of the next coarser
// level, and drops the waves that this cannot carry. Both depend only on where it is, so patches meet without cracks.
import package::water::field::{into_bounds, sea};
import package::water::wake::wake_at;
import package::water::waves::wave_particle;

const PATCH_CELLS = 8;

struct Patch {
  /// From the anchor, in whole cells, which f32 holds exactly.
  corner: vec2f,
  cell: f32,
}

struct Vertex {
  position: vec3f,
  /// How far the waves have moved it sideways, as two half floats.
  sway: u32,
  previous: vec3f,
}

struct MeshData {
  /// The camera, from the anchor.
  eye: vec2f,
  /// The camera's height over the crests.
  clearance: f32,
  /// A level ends this many of its cells from the camera.
  range: f32,
  finest: f32,
  /// From this distance on the mesh carries no wave, and its cells grow faster, up to `coarsening` times.
  flat_from: f32,
  coarsening: f32,
  /// Seconds since the last frame.
  elapsed: f32,
  /// This water's patches, among those of all.
  first: u32,
  patches: u32,
}

@group(1) @binding(0) var<uniform> data: MeshData;
@group(1) @binding(1) var<storage, read> patches: array<Patch>;
@group(1) @binding(2) var<storage, read_write> vertices: array<Vertex>;

/// The distance that sets the size of the cells at a point.
fn eye_distance(point: vec2f) -> f32 {
  let distance = length(vec3f(point - data.eye, data.clearance));
  return distance * clamp(distance / data.flat_from, 1.0, data.coarsening);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  const SIDE = PATCH_CELLS + 1;
  if (id.x >= data.patches * SIDE * SIDE) { return; }
  let index = data.first + id.x / (SIDE * SIDE);
  var cell = patches[index].cell;
  var point = patches[index].corner + vec2f(vec2u(id.x % SIDE, (id.x / SIDE) % SIDE)) * cell;
  for (var level = 0; level < 3; level++) {
    let slide = saturate((eye_distance(point) / (data.range * cell) - 0.7) / 0.29);
    cell *= 2.0;
    point -= fract(point / cell) * cell * slide;
    if (slide < 1.0) { break; }
  }
  var rest = point - data.eye;
  rest *= min(1.0, sea.reach / max(length(rest), 1.0));
  rest = into_bounds(rest);
  let spacing = max(2.0 * eye_distance(point) / data.range, data.finest);
  let water = wave_particle(rest, spacing);
  var position = vec3f(rest.x, sea.level, rest.y) + water.moved;
  position.y += wake_at(position.xz, 0.5 * spacing).x;
  vertices[data.first * SIDE * SIDE + id.x] = Vertex(position, pack2x16float(water.moved.xz), position - water.velocity * data.elapsed);
}

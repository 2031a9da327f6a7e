// A mesh's place is a whole cell and an offset within it, so that it is exact however far out it lies, and needs no
// upload when only the camera moves.

const CELL_SIZE = 256.0;

struct Instance {
  cell: vec3i,
  roughness: f32,
  offset: vec3f,
  metallic: f32,
  rotation: vec4f,
  scale: vec3f,
  emission: f32,
  color: vec3f,
  previous_rotation: vec4f,
  previous_scale: vec3f,
  /// How far it has moved since the last frame.
  moved: vec3f,
}

struct Eye { cell: vec3i, offset: vec3f }

fn origin_of(item: Instance, eye: Eye) -> vec3f {
  return vec3f(item.cell - eye.cell) * CELL_SIZE + (item.offset - eye.offset);
}

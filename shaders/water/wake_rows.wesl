// Transforms each row of the wakes, and stores it as a column.
import package::water::fft::{FFT_SIZE, HALF, transform_line};

@group(1) @binding(0) var<storage, read> rows: array<vec4f>;
@group(1) @binding(1) var<storage, read_write> columns: array<vec4f>;

@compute @workgroup_size(128, 1)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let pair = transform_line(id.x, mat2x4f(rows[id.y * FFT_SIZE + id.x], rows[id.y * FFT_SIZE + id.x + HALF]));
  columns[id.x * FFT_SIZE + id.y] = pair[0];
  columns[(id.x + HALF) * FFT_SIZE + id.y] = pair[1];
}

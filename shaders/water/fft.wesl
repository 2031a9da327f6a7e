// An inverse Fourier transform of one line of two complex fields, by a workgroup (Stockham's radix-2 form, which needs no reordering).
import package::common::maths::TAU;

const FFT_SIZE = 256u;
const HALF = 128u;

var<workgroup> line: array<vec4f, 2 * FFT_SIZE>;

fn times(a: vec2f, b: vec2f) -> vec2f {
  return vec2f(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

/// e^(2πi turns). WGSL promises the accuracy of sines only within ±π.
fn phasor(turns: f32) -> vec2f {
  let angle = TAU * (turns - round(turns));
  return vec2f(cos(angle), sin(angle));
}

/// Each of the 128 threads gives the elements at its index and 128 on, and gets those of the result.
fn transform_line(thread: u32, elements: mat2x4f) -> mat2x4f {
  var pair = elements;
  var side = 0u;
  for (var span = 1u; span <= HALF; span *= 2u) {
    let place = thread & (span - 1u);
    let turn = phasor(f32(place) / f32(2u * span));
    let turned = vec4f(times(pair[1].xy, turn), times(pair[1].zw, turn));
    let first = side + 2u * (thread - place) + place;
    line[first] = pair[0] + turned;
    line[first + span] = pair[0] - turned;
    workgroupBarrier();
    pair = mat2x4f(line[side + thread], line[side + thread + HALF]);
    side = FFT_SIZE - side;
  }
  return pair;
}

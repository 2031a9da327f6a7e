// What air is made of (Hillaire 2020), per metre at 680, 550 and 440 nm.
import package::common::frame::frame;
import package::common::maths::{PI, henyey_greenstein, mean_transmittance};
import package::common::earth::altitude_along;

const AIR_TOP = 100000.0;
const LEAST_ALTITUDE = 0.5;
const RAYLEIGH = vec3f(5.802e-6, 13.558e-6, 33.1e-6);
/// The same at the middle of a display's three bands. With the outer wavelengths, distant white things turn pink.
const RAYLEIGH_IN_BANDS = vec3f(11e-6, 13.558e-6, 21e-6);
const RAYLEIGH_HEIGHT = 8000.0;
const CLEAN_AEROSOL = 4.44e-6;
/// What a haze of 1 adds, to reach the transmittance of the ASTM G173 spectrum.
const HAZE_AEROSOL = vec3f(41.5e-6, 54e-6, 59e-6);
const HAZE_IN_BANDS = vec3f(52e-6, 54e-6, 56e-6);
/// Red is given less, for the ozone and water that take from the middle of its band. Without that, the horizon is mauve.
const AEROSOL_ALBEDO = vec3f(0.92, 0.96, 0.96);
const AEROSOL_HEIGHT = 1200.0;
const OZONE = vec3f(0.65e-6, 1.881e-6, 0.085e-6);
/// Red is modelled at 680 nm, which misses ozone's band at 600 nm. Long paths through ozone would turn purple without it.
const RED_BAND_OZONE = 2.6e-6;
const GROUND_ALBEDO = vec3f(0.09, 0.1, 0.11);
/// The night sky's own light, in cd/m².
const AIRGLOW = vec3f(1.9e-4, 2.5e-4, 3.6e-4);

struct Medium {
  rayleigh: vec3f,
  mie: vec3f,
  extinction: vec3f,
}

fn aerosol_at_sea_level() -> vec3f {
  return CLEAN_AEROSOL + HAZE_AEROSOL * frame.haze;
}

fn ozone_share(altitude: f32) -> f32 {
  return saturate(1.0 - abs(altitude - 25000.0) / 15000.0);
}

fn medium_at(altitude: f32) -> Medium {
  let height = max(altitude, 0.0);
  let rayleigh = RAYLEIGH * exp(-height / RAYLEIGH_HEIGHT);
  let aerosol = aerosol_at_sea_level() * exp(-height / AEROSOL_HEIGHT);
  let ozone = OZONE * ozone_share(height);
  // The floor keeps ratios to the extinction finite in space.
  return Medium(rayleigh, aerosol * AEROSOL_ALBEDO, rayleigh + aerosol + ozone + 1e-16);
}

/// The same along a line of sight, which takes in the whole red band. It shows in the Earth's limb.
fn medium_seen(altitude: f32) -> Medium {
  var medium = medium_at(altitude);
  medium.extinction.r += RED_BAND_OZONE * ozone_share(altitude);
  return medium;
}

/// Rayleigh's phase function, and the aerosol's: a narrow aureole on a broad lobe, with a mean cosine near 0.7.
fn phases(cosine: f32) -> vec2f {
  let mie = mix(henyey_greenstein(cosine, 0.62), henyey_greenstein(cosine, 0.88), 0.22);
  return vec2f(3.0 / (16.0 * PI) * (1.0 + cosine * cosine), mie);
}

/// The camera's altitude, kept just above the ground, where the tables hold.
fn eye_altitude() -> f32 {
  return max(frame.altitude, LEAST_ALTITUDE);
}

/// The length of sea-level medium that equals a straight run between two altitudes, for one scale height.
fn column_between(a: f32, b: f32, distance: f32, scale_height: f32) -> f32 {
  let low = max(min(a, b), 0.0);
  return distance * exp(-low / scale_height) * mean_transmittance((max(max(a, b), 0.0) - low) / scale_height);
}

/// The transmittance of air and fog from the camera to a point, in closed form. It leaves ozone out.
fn air_transmittance(mu: f32, distance: f32) -> vec3f {
  let start = eye_altitude();
  let end = altitude_along(start, mu, distance);
  let heights = vec2f(RAYLEIGH_HEIGHT, AEROSOL_HEIGHT);
  // Over a short way, the middle stands for the whole to within 0.5%.
  var columns = distance * exp(-0.5 * (start + max(end, 0.0)) / heights);
  if (distance > 400.0) {
    // A long ray sags below the straight run of altitudes between its ends: two runs follow it well enough.
    let split = select(0.25, 0.75, end < start) * distance;
    let middle = altitude_along(start, mu, split);
    let rest = distance - split;
    columns.x = column_between(start, middle, split, heights.x) + column_between(middle, end, rest, heights.x);
    columns.y = column_between(start, middle, split, heights.y) + column_between(middle, end, rest, heights.y);
  }
  var depth = RAYLEIGH_IN_BANDS * columns.x + (CLEAN_AEROSOL + HAZE_IN_BANDS * frame.haze) * columns.y;
  if (frame.fog > 0.0) { depth += frame.fog * column_between(start, end, distance, frame.fog_height); }
  return exp(-depth);
}

/// The share of the key light that reaches an altitude straight through the fog above it.
fn fog_clearance(altitude: f32) -> f32 {
  return exp(-frame.fog * frame.fog_height * exp(-max(altitude, 0.0) / frame.fog_height) / max(frame.key.y, 0.02));
}

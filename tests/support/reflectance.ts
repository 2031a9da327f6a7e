/** The surface model from its textbook formulas, by brute force. */
import { vec3 } from 'gl-matrix';

function lobe(view, light, alpha, f0) {
  const half = vec3.normalize([0, 0, 0], vec3.add([0, 0, 0], view, light));
  const lambda = ([, y]) => (Math.sqrt(1 + (alpha ** 2 * (1 - y * y)) / (y * y)) - 1) / 2;
  const spread = alpha ** 2 / (Math.PI * (half[1] ** 2 * (alpha ** 2 - 1) + 1) ** 2);
  const fresnel = f0 + (1 - f0) * (1 - vec3.dot(half, view)) ** 5;
  return (spread * fresnel) / (1 + lambda(view) + lambda(light)) / (4 * view[1] * light[1]);
}

/** Directions above level ground, spread by their cosine. */
const hemisphere = (count) =>
  Array.from({ length: count }, (_, i) => {
    const [radius, angle] = [Math.sqrt((i + 0.5) / count), i * Math.PI * (3 - Math.sqrt(5))];
    return [radius * Math.cos(angle), Math.sqrt(1 - radius * radius), radius * Math.sin(angle)];
  });

const SKY = hemisphere(400);

/** For level, white, matte ground seen from a direction: the radiance for each lux that lands on it from another. */
export function whiteMatte(view) {
  const albedo = (f0) => (Math.PI * SKY.reduce((sum, light) => sum + lobe(view, light, 1, f0), 0)) / SKY.length;
  const bounces = 1 + 0.04 * (1 / albedo(1) - 1);
  const diffuse = (1 - albedo(0.04) * bounces) / Math.PI;
  return (light) => diffuse + bounces * lobe(view, light, 1, 0.04);
}

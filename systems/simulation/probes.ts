/** Lists the `SkyProbe` entities for renderers, and stores what comes back. */
import type { ProbeSnapshot } from '../contracts/scene.ts';
import type { Places } from './places.ts';
import type { Stores } from './stores.ts';

export function extractProbes({ SkyProbe }: Stores, places: Places): ProbeSnapshot[] {
  const probes: ProbeSnapshot[] = [];
  for (const entity of SkyProbe.valid()) {
    const at = places.poseOf(entity);
    if (at) probes.push({ entity, ticket: SkyProbe.seniority(entity), position: at.position });
    else SkyProbe.component.valid[SkyProbe.slot(entity)] = 0;
  }
  return probes;
}

export function fillProbes({ SkyProbe }: Stores, probes: readonly ProbeSnapshot[], readings: Float32Array): void {
  const { valid, density, sunVisibility, rain } = SkyProbe.component;
  probes.forEach(({ entity, ticket }, i) => {
    if (SkyProbe.seniority(entity) !== ticket) return;
    const slot = SkyProbe.slot(entity);
    valid[slot] = 1;
    density[slot] = readings[4 * i];
    sunVisibility[slot] = Math.min(readings[4 * i + 1], 1);
    rain[slot] = Math.min(readings[4 * i + 2], 1);
  });
}

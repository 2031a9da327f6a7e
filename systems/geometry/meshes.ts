/** Keeps the meshes on the GPU, for the passes that draw them. Only the rows that have changed are uploaded. */
import { BufferUsage } from '../../engine/gpu/flags.ts';
import type { Scope } from '../../engine/gpu/scope.ts';
import * as instance from '../../shaders/generated/geometry/instance.ts';
import type { Frame } from '../contracts/frame.ts';
import { MeshRow, type MeshTable } from '../contracts/meshes.ts';
import type { MeshBatch, Meshes } from '../contracts/outputs.ts';
import { Uploads, type KindUpload } from './uploads.ts';

const ROW_BYTES = 4 * MeshRow.length;
const USAGE = BufferUsage.storage | BufferUsage.copyDst | BufferUsage.copySrc;
/** Changed rows with fewer than this between them go in one write, which costs less than two. */
const LEAST_GAP = 32;

interface State {
  readonly claims: (KindUpload | undefined)[];
  readonly batches: (MeshBatch | undefined)[];
  instances: GPUBuffer;
  previous: GPUBuffer;
  revision: number;
}

function create(scope: Scope): State {
  const [instances, previous] = [0, 1].map(() => scope.buffer('instances', ROW_BYTES, USAGE));
  return {
    claims: [],
    batches: [],
    instances,
    previous,
    revision: 0,
  };
}

const createUploads = (): Uploads => new Uploads();

function uploadRows(scope: Scope, state: State, { count, rows, revisions }: MeshTable): void {
  if (count * ROW_BYTES > state.instances.size) {
    scope.release(state.instances);
    state.instances = scope.buffer('instances', rows.byteLength, USAGE);
    state.revision = state.batches.length = 0;
  }
  for (let row = 0, first = -1, last = -1; row <= count; row++) {
    if (row < count && revisions[row] > state.revision) {
      if (first < 0) first = row;
      last = row;
    } else if (first >= 0 && (row === count || row - last > LEAST_GAP)) {
      const bytes = (last + 1 - first) * ROW_BYTES;
      scope.gpu.queue.writeBuffer(state.instances, first * ROW_BYTES, rows.buffer, first * ROW_BYTES, bytes);
      first = -1;
    }
  }
}

function variantOf({ kind: { masked, billboard, unlit, glows, twoSided, geometry }, mapped }: KindUpload): number {
  const even = !(mapped || glows || twoSided || geometry.tinted);
  return (
    instance.MAPPED * +mapped +
    instance.MASKED * +masked +
    instance.BILLBOARD * +billboard +
    instance.UNLIT * +unlit +
    instance.GLOWS * +glows +
    (even ? instance.EVEN + instance.FACETED * +geometry.faceted : 0)
  );
}

export function uploadMeshes(frame: Frame, table: MeshTable): Meshes {
  const { lasting: scope, device } = frame;
  const state = scope.keep(create);
  const { claims, batches } = state;
  const uploads = device.keep(createUploads);
  // What a failed frame uploaded has been let go of, and must not be claimed again.
  uploads.sweep(device);
  const empty = table.count === 0;
  const changed = table.revision !== state.revision;
  if (changed) uploadRows(scope, state, table);
  state.revision = table.revision;
  table.kinds.forEach((kind, i) => {
    if (claims[i]?.kind !== kind) {
      if (claims[i]) scope.release(claims[i]);
      claims[i] = kind && scope.own(uploads.claim(frame, kind), 0);
      batches[i] = undefined;
    }
    const claim = claims[i];
    batches[i] ??= claim && {
      ...claim,
      variant: variantOf(claim),
      group: device.bind(instance.layout, { ...claim.maps, instances: state.instances }),
    };
  });
  uploads.sweep(device);

  // Only antialiasing keeps a past. A new one is blank, so that every mesh counts as still.
  const pastBytes = frame.antialias ? state.instances.size : ROW_BYTES;
  const restarted = state.previous.size !== pastBytes;
  if (restarted) {
    scope.release(state.previous);
    state.previous = scope.buffer('instances', pastBytes, USAGE);
  }
  const moved = changed && frame.antialias && !frame.cut;
  return {
    kind: 'meshes',
    empty,
    table,
    batches,
    moved,
    past: state.previous,
    remember() {
      if ((changed || restarted) && frame.antialias)
        frame.commands.encoder.copyBufferToBuffer(state.instances, 0, state.previous, 0, table.count * ROW_BYTES);
    },
  };
}

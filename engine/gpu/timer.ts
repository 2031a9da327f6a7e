import { BufferUsage } from './flags.ts';
import { submitAndRead } from './readback.ts';
import type { Scope } from './scope.ts';

const MOST_PASSES = 64;
/** Stamps split a frame into many passes, which costs the CPU. So this many frames after a read, only one in many has them. */
const [WATCHED_FRAMES, UNWATCHED_GAP] = [120, 60];

export interface GpuTimes {
  /** Milliseconds from the start of the first pass to the end of the last. NaN without timestamp queries. */
  readonly gpu: number;
  /** Milliseconds for each pass that ran, in order. Empty without timestamp queries. */
  readonly passes: Readonly<Record<string, number>>;
}

/** Stamps each pass of a frame. The stamps are fetched only when asked for. */
export class PassTimer {
  private readonly querySet: GPUQuerySet | undefined;
  private readonly resolved: GPUBuffer;
  private names: string[] = [];
  private unread = 0;
  /** Whether this frame is stamped. */
  active = false;

  constructor(private readonly scope: Scope) {
    const [count, label] = [2 * MOST_PASSES, 'timestamps'];
    this.resolved = scope.buffer(label, 8 * count, BufferUsage.queryResolve | BufferUsage.copySrc);
    if (scope.gpu.features.has('timestamp-query')) {
      this.querySet = scope.own(scope.gpu.createQuerySet({ label, type: 'timestamp', count }), 8 * count);
    }
  }

  beginFrame(): void {
    this.active = !!this.querySet && (this.unread < WATCHED_FRAMES || this.unread % UNWATCHED_GAP === 0);
    this.unread++;
    if (this.active) this.names = [];
  }

  /** The label and timestamp writes of a pass's descriptor. */
  stamp(label: string): GPUComputePassDescriptor {
    const { querySet, names } = this;
    if (!querySet || !this.active || names.length === MOST_PASSES) return { label };
    const index = 2 * (names.push(label) - 1);
    return { label, timestampWrites: { querySet, beginningOfPassWriteIndex: index, endOfPassWriteIndex: index + 1 } };
  }

  async read(): Promise<GpuTimes> {
    const { querySet, names, resolved, scope } = this;
    this.unread = 0;
    if (!querySet) return { gpu: NaN, passes: {} };
    if (names.length === 0) return { gpu: 0, passes: {} };
    const encoder = scope.gpu.createCommandEncoder({ label: 'timestamps' });
    encoder.resolveQuerySet(querySet, 0, 2 * names.length, resolved, 0);
    const stamps = new BigInt64Array(await submitAndRead(scope, encoder, resolved, 16 * names.length));
    // A counter that resets mid-frame gives a negative span.
    const span = (from: number, to: number): number => Math.max(Number(stamps[to] - stamps[from]) / 1e6, 0);
    const passes: Record<string, number> = {};
    names.forEach((name, i) => (passes[name] = (passes[name] ?? 0) + span(2 * i, 2 * i + 1)));
    return { gpu: span(0, stamps.length - 1), passes };
  }
}

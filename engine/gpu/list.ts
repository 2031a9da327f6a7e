import { BufferUsage } from './flags.ts';
import type { Scope } from './scope.ts';
import { words, type Struct, type Words } from './shader.ts';

/** A storage buffer of structs that grows to hold them. */
export class List<Value> {
  buffer: GPUBuffer;
  private data: Words;
  private count = 0;

  constructor(
    private readonly scope: Scope,
    private readonly struct: Struct<Value>,
    /** Besides storage. */
    private readonly usage: number = BufferUsage.copyDst,
  ) {
    this.buffer = scope.buffer(struct.name, struct.size, BufferUsage.storage | usage);
    this.data = words(struct.size);
  }

  /** Sets the length, and leaves the contents to be written again. */
  resize(count: number): void {
    this.count = count;
    if (count * this.struct.size <= this.buffer.size) return;
    const bytes = Math.ceil(1.5 * count) * this.struct.size;
    this.scope.release(this.buffer);
    this.buffer = this.scope.buffer(this.struct.name, bytes, BufferUsage.storage | this.usage);
    this.data = words(bytes);
  }

  set(index: number, value: Value): void {
    this.struct.write(this.data, (index * this.struct.size) / 4, value);
  }

  upload(): void {
    this.scope.gpu.queue.writeBuffer(this.buffer, 0, this.data.u32, 0, (this.count * this.struct.size) / 4);
  }
}

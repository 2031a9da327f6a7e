import type { Table } from '../contracts/scene.ts';

/** Refills a table in place each update, and notices whether anything in it changed. */
export class TableWriter implements Table {
  rows = new Float64Array(1024);
  count = 0;
  revision = 0;
  private cursor = 0;
  private changed = false;

  constructor(private readonly rowLength: number) {}

  begin(mostRows: number): void {
    if (mostRows * this.rowLength > this.rows.length) this.rows = new Float64Array(2 * mostRows * this.rowLength);
    this.cursor = 0;
    this.changed = false;
  }

  push(value: number): void {
    if (this.rows[this.cursor] !== value) this.changed = true;
    this.rows[this.cursor++] = value;
  }

  push3(x: number, y: number, z: number): void {
    this.push(x);
    this.push(y);
    this.push(z);
  }

  end(): Table {
    const count = this.cursor / this.rowLength;
    if (this.changed || count !== this.count) this.revision++;
    this.count = count;
    return this;
  }
}

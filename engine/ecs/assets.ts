import { TidelightError } from '../errors.ts';

/** Data too large for a component, which components name by id. An id is never used twice. */
export class Assets<Data> {
  private readonly items = new Map<number, Data>();
  private next = 0;

  constructor(
    readonly name: string,
    /** These take the first ids, and cannot be removed. */
    private readonly builtIn: readonly Data[],
  ) {
    for (const data of builtIn) this.add(data);
  }

  get all(): ReadonlyMap<number, Data> {
    return this.items;
  }

  add(data: Data): number {
    this.items.set(this.next, data);
    return this.next++;
  }

  /** One that the game has added. */
  get(id: number): Data {
    if (id < this.builtIn.length || !this.items.has(id))
      throw new TidelightError(`There is no added ${this.name} with the id ${id}.`);
    return this.items.get(id)!;
  }

  replace(id: number, data: Data): void {
    this.get(id);
    this.items.set(id, data);
  }

  remove(id: number): void {
    this.get(id);
    this.items.delete(id);
  }
}

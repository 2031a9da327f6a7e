const MOST_RECENT = 256;

/** Remembers the results of the last update, for as long as each update asks for them again. */
export class Recent<Value> {
  private last = new Map<string, Value>();
  private next = new Map<string, Value>();

  get(parts: readonly number[], make: () => Value): Value {
    // Queries at other times may come without end between two updates.
    if (this.next.size > MOST_RECENT) this.turn();
    const key = parts.join();
    const value = this.next.get(key) ?? this.last.get(key) ?? make();
    this.next.set(key, value);
    return value;
  }

  turn(): void {
    [this.last, this.next] = [this.next, new Map()];
  }
}

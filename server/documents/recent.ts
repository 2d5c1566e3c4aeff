/** Keeps the values used last, up to a total size. */
export class Recent<Value> {
  private readonly entries = new Map<string, { value: Value; size: number }>();

  constructor(private room: number) {}

  get(key: string): Value | undefined {
    const entry = this.entries.get(key);
    if (entry && this.entries.delete(key)) this.entries.set(key, entry);
    return entry?.value;
  }

  clear(): void {
    for (const { size } of this.entries.values()) this.room += size;
    this.entries.clear();
  }

  set(key: string, value: Value, size: number): void {
    this.room += (this.entries.get(key)?.size ?? 0) - size;
    this.entries.set(key, { value, size });
    for (const [oldest, entry] of this.entries) {
      if (this.room >= 0) return;
      this.entries.delete(oldest);
      this.room += entry.size;
    }
  }
}

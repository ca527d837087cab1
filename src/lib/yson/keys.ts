/** For the characters of all names that are kept. */
const BUDGET = 2 ** 16;

/** Maps repeat their keys in one order, so the parser guesses each key from the one before, and only checks its bytes. */
export class Key {
  /** In YTsaurus's JSON mapping. */
  readonly name: string;
  /** The key that came after it last time, and the first key inside its value. */
  next: Key | undefined;
  first: Key | undefined;
  /** Of its last spelling, with the “=” after it. */
  size = 0;
  private words: number[] = [];

  constructor(name: string) {
    this.name = name;
  }

  /** Two bytes to a word, since four would not be a small integer. The last word may overlap the one before. */
  remember(view: DataView, start: number, end: number): void {
    if (this.size === end - start && this.isAt(view, start, end)) return;
    this.size = end - start;
    this.words = [];
    for (let at = start; at < end; at += 2) this.words.push(view.getUint16(Math.min(at, end - 2), true));
  }

  isAt(view: DataView, start: number, limit: number): boolean {
    const { words } = this;
    const last = start + this.size - 2;
    if (last + 2 > limit) return false;
    let index = 0;
    for (let at = start; at < last; at += 2) if (view.getUint16(at, true) !== words[index++]) return false;
    return view.getUint16(last, true) === words[index];
  }
}

/** Lasts from one input to the next, since a log's cells are many small inputs with the same keys. */
export class Keys {
  readonly root = new Key('');
  private readonly byName = new Map<string, Key>();
  private spent = 0;

  named(text: string): Key {
    const name = text.startsWith('$') ? `$${text}` : text;
    let key = this.byName.get(name);
    if (key) return key;
    this.spent += name.length;
    if (this.spent > BUDGET) {
      this.spent = name.length;
      this.byName.clear();
      this.root.first = undefined;
    }
    // A property's name is quick to use as one, and unlike a slice does not keep the input alive.
    key = new Key(Object.keys({ [name]: 0 })[0]!);
    this.byName.set(key.name, key);
    return key;
  }
}

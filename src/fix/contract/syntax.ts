/** A node of a parsed file. Comments are left out, so no reader of the tree can mistake one for code. */
export class Syntax {
  readonly children: Syntax[] = [];

  constructor(
    readonly type: string,
    /** False for keywords and punctuation. */
    readonly named: boolean,
    /** The role that the grammar gives it in its parent, such as `body`. */
    readonly field: string | undefined,
    readonly text: string,
    readonly parent: Syntax | undefined,
  ) {}

  /** The children that are not keywords or punctuation. */
  get parts(): Syntax[] {
    return this.children.filter((child) => child.named);
  }

  get name(): string {
    return this.child("name")?.text ?? "";
  }

  is(...types: string[]): boolean {
    return types.includes(this.type);
  }

  child(field: string): Syntax | undefined {
    return this.children.find((child) => child.field === field);
  }

  ofType(...types: string[]): Syntax[] {
    return this.children.filter((child) => child.is(...types));
  }

  has(...types: string[]): boolean {
    return this.children.some((child) => child.is(...types));
  }

  closest(...types: string[]): Syntax | undefined {
    return this.parent?.is(...types) ? this.parent : this.parent?.closest(...types);
  }

  /** The run of siblings of one type that comes directly before this node, such as its decorators. */
  precededBy(type: string): Syntax[] {
    const siblings = this.parent?.children ?? [];
    const end = siblings.indexOf(this);
    let start = end;
    while (siblings[start - 1]?.is(type)) start--;
    return siblings.slice(start, end);
  }

  /** Every named node below this one, in source order, but for those that `skip` picks and what is below them. */
  descendants(skip?: (node: Syntax) => boolean): Syntax[] {
    const found: Syntax[] = [];
    const visit = (node: Syntax): void => {
      if (!node.named || skip?.(node)) return;
      found.push(node);
      node.children.forEach(visit);
    };
    this.children.forEach(visit);
    return found;
  }
}

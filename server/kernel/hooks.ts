import type { Hooks } from './ports.ts';

type Kind = Exclude<keyof Hooks, 'name'>;

/** The hooks of every feature, in the declared order of their names, whenever each was installed. */
export class HookLists {
  private readonly all: Hooks[] = [];
  private lists: { [Name in Kind]?: NonNullable<Hooks[Name]>[] } = {};

  constructor(private readonly order: readonly string[]) {}

  add(hooks: Hooks): void {
    if (!this.order.includes(hooks.name))
      throw new Error(`The hooks "${hooks.name}" have no place in the declared order.`);
    this.all.push(hooks);
    this.all.sort((a, b) => this.order.indexOf(a.name) - this.order.indexOf(b.name));
    this.lists = {};
  }

  of<Name extends Kind>(kind: Name): NonNullable<Hooks[Name]>[] {
    this.lists[kind] ??= this.all.flatMap((hooks) => hooks[kind]?.bind(hooks) ?? []) as never;
    return this.lists[kind] as NonNullable<Hooks[Name]>[];
  }
}

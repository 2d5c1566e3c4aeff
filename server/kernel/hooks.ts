import type { Hooks } from './ports.ts';

type Listed<Name extends keyof Hooks> = NonNullable<Hooks[Name]>[];

/** The hooks of every feature, by kind, in the order the features were installed. */
export class HookLists {
  readonly admit: Listed<'admit'> = [];
  readonly leads: Listed<'leads'> = [];
  readonly observe: Listed<'observe'> = [];
  readonly drive: Listed<'drive'> = [];
  readonly role: Listed<'role'> = [];
  readonly model: Listed<'model'> = [];
  readonly prepare: Listed<'prepare'> = [];
  readonly holds: Listed<'holds'> = [];
  readonly reviews: Listed<'reviews'> = [];
  readonly intercept: Listed<'intercept'> = [];
  readonly screen: Listed<'screen'> = [];
  readonly afterCall: Listed<'afterCall'> = [];
  readonly audit: Listed<'audit'> = [];

  add(hooks: Hooks): void {
    for (const [kind, list] of Object.entries(this)) {
      const hook = hooks[kind as Exclude<keyof Hooks, 'name'>];
      if (hook) list.push(hook.bind(hooks));
    }
  }
}

import { ownerOf } from '../memorial.ts';
import { type Rule, ruleOf } from '../rules.ts';
import { addChange } from './files.ts';
import type { Reducers } from './steps.ts';

declare module '../memorial.ts' {
  interface Memorial {
    /** What the emperor has allowed for this edict alone. */
    rules?: Rule[];
  }
}

export const toolReducers: Reducers = {
  file_changed(memorial, event) {
    const { call, path, before, after } = event.payload;
    addChange(memorial.files, { path, before, after, official: ownerOf(memorial, call).official });
  },

  changes_undone(memorial, event) {
    const restored = new Set(event.payload.restored);
    for (const change of memorial.files) if (restored.has(change.path)) change.undone = true;
  },

  rule_added(memorial, event) {
    // A fork inherits its origin's events, but not what was allowed there.
    if (event.edictId === memorial.id) memorial.rules = [...(memorial.rules ?? []), ruleOf(event)];
  },

  rule_revoked(memorial, event) {
    memorial.rules = memorial.rules?.filter(({ id }) => id !== event.payload.rule);
  },
};

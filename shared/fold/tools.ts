import { ownerOf } from '../memorial.ts';
import type { Reducers } from './steps.ts';

export const toolReducers: Reducers = {
  file_changed(memorial, event) {
    const { call, path, before, after } = event.payload;
    const { official } = ownerOf(memorial, call);
    const earlier = memorial.files.findLast((change) => change.path === path);
    if (earlier && !earlier.undone && earlier.after === before) Object.assign(earlier, { after, official });
    else memorial.files.push({ path, before, after, official });
  },

  changes_undone(memorial, event) {
    const restored = new Set(event.payload.restored);
    for (const change of memorial.files) if (restored.has(change.path)) change.undone = true;
  },
};

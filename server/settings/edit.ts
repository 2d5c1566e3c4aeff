import { type Document, isCollection, isMap, isScalar, parseDocument } from 'yaml';
import { isRecord } from '../../shared/values.ts';
import { plainSpacing } from './parse.ts';

export interface Edit {
  path: readonly (string | number)[];
  /** Null or undefined removes the entry. */
  value?: unknown;
}

function remove(document: Document, path: Edit['path']): void {
  const parent = document.getIn(path.slice(0, -1), true);
  if (isCollection(parent)) parent.delete(path.at(-1));
}

function apply(document: Document, { path, value }: Edit): void {
  if (value === null || value === undefined) {
    remove(document, path);
    return;
  }
  const present = document.getIn(path, true);
  if (isMap(present) && isRecord(value)) {
    // Entry by entry, so that the comments inside the map survive.
    for (const key of new Set([...Object.keys(present.toJSON()), ...Object.keys(value)])) {
      apply(document, { path: [...path, key], value: value[key] });
    }
    return;
  }
  for (let depth = 0; depth < path.length; depth++) {
    const above = document.getIn(path.slice(0, depth), true);
    if (!isScalar(above) || above.value !== null) continue;
    const map = Object.assign(document.createNode({}), { commentBefore: above.comment ?? above.commentBefore });
    if (depth === 0) document.contents = map;
    else document.setIn(path.slice(0, depth), map);
  }
  document.setIn(path, typeof value === 'object' ? document.createNode(value) : value);
}

/** Changes only what the edits name: comments, order and line endings stay. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  // Without `stringKeys`, the path '2027' would miss an entry that is written `2027:`.
  const document: Document = parseDocument(plainSpacing(text), { uniqueKeys: false, stringKeys: true });
  for (const edit of edits) apply(document, edit);
  const edited = document.toString({ lineWidth: 0 });
  return text.includes('\r\n') ? edited.replaceAll('\n', '\r\n') : edited;
}

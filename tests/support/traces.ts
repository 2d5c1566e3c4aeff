import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The database files, logs included, that hold these bytes. */
export function filesHolding({ home }: { home: string }, text: string) {
  return readdirSync(home).filter((name) => name.includes('.db') && readFileSync(join(home, name)).includes(text));
}

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** The database files, logs included, that hold these bytes. */
export function filesHolding({ home }: { home: string }, text: string) {
  return readdirSync(home).filter((name) => name.includes('.db') && readFileSync(join(home, name)).includes(text));
}

/** Every file in the data folder that holds these bytes. */
export function anyFileHolding({ home }: { home: string }, text: string) {
  return readdirSync(home, { recursive: true, encoding: 'utf8' }).filter((name) => {
    const file = join(home, name);
    return statSync(file, { throwIfNoEntry: false })?.isFile() && readFileSync(file).includes(text);
  });
}

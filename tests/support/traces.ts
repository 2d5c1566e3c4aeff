import { spawnSync } from 'node:child_process';

/** The files under a folder that hold the text. A draft may be cleared away meanwhile, which grep takes in its stride. */
export function filesHolding(folder: string, text: string) {
  // Hashes and sealed files are random bytes, among which three given ones turn up now and then.
  if (Buffer.byteLength(text) < 4) throw new Error(`"${text}" is too short to be told from chance.`);
  const { stdout } = spawnSync('grep', ['-rlsF', '--', text, '.'], { cwd: folder, encoding: 'utf8' });
  return stdout.split('\n').filter(Boolean);
}

/** The data folder's databases, their logs included, that hold the text. */
export function databasesHolding(home: string, text: string) {
  return filesHolding(home, text).filter((path) => /^\.\/[^/]*\.db/.test(path));
}

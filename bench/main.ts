// npm run bench [-- NAME [ARGUMENTS]]: one benchmark by its file's name or, with none, those of the kernel.
import { execSync, spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { join } from 'node:path';

const here = import.meta.dirname;
const WITH_PEERS = ['flow', 'http', 'growth'];
const [name, ...args] = process.argv.slice(2);
const chosen = name ? [name] : [...WITH_PEERS, 'crowd', 'archive'];
const known = readdirSync(here).flatMap((file) => /^(?!main)(.+)\.ts$/.exec(file)?.[1] ?? []);
if (name && !known.includes(name)) {
  console.error(`There is no benchmark "${name}". There are: ${known.join(', ')}.`);
  process.exit(1);
}

const peers = join(here, 'peers');
if (chosen.some((one) => WITH_PEERS.includes(one)) && !existsSync(join(peers, 'node_modules'))) {
  execSync('npm ci', { cwd: peers, stdio: 'inherit' });
}
console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`);
for (const one of chosen) {
  const { status } = spawnSync(process.execPath, [...process.execArgv, join(here, `${one}.ts`), ...args], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exit(status ?? 1);
}

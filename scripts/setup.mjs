// Installs and builds whatever is missing or stale. Plain JavaScript, because it runs before anything is installed.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const INSTALL_STAMP = 'node_modules/.vermilion-lock';
const BUILD_STAMP = 'dist/.built';

// Standard output is left to the program that runs next.
const run = (command) => execSync(command, { stdio: ['ignore', 2, 2] });

function newestChange(folder) {
  const names = readdirSync(folder, { recursive: true });
  return Math.max(...names.map((name) => statSync(join(folder, name)).mtimeMs));
}

// Native modules are tied to the Node version that installed them.
const wanted = createHash('sha256')
  .update(readFileSync('package-lock.json'))
  .update(process.versions.modules)
  .digest('hex');
if (process.argv.includes('--installed')) writeFileSync(INSTALL_STAMP, wanted);
if (!existsSync(INSTALL_STAMP) || readFileSync(INSTALL_STAMP, 'utf8') !== wanted) {
  // Its `prepare` step comes back here and builds.
  run('npm ci --include=dev');
} else if (
  process.argv.length > 2 ||
  !existsSync(BUILD_STAMP) ||
  statSync(BUILD_STAMP).mtimeMs < Math.max(...['shared', 'server', 'client'].map(newestChange))
) {
  rmSync('dist', { recursive: true, force: true });
  run('npx tsc -p tsconfig.build.json');
  run('npx vite build --logLevel warn');
  run('npx vite build --logLevel warn --mode player');
  chmodSync('dist/server/cli/main.js', 0o755);
  writeFileSync(BUILD_STAMP, '');
}

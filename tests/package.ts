// Installs the program outside the checkout, from `npm pack` and from a git URL, and has each do the main job.
import { match, ok, strictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packagePath } from '../server/package.ts';
import { Harness } from './support/harness.ts';
import { call, delegate, turns } from './support/model-server.ts';

/** The runtime packages, however the program is installed. */
const LIMIT_MB = 800;

const checkout = packagePath('.');
const scratch = mkdtempSync(join(tmpdir(), 'vermilion-package-'));
const npm = (cwd: string, ...args: string[]) =>
  execFileSync('npm', args, { cwd, stdio: ['ignore', 'ignore', 'inherit'] });

function weigh(name: string, folder: string): void {
  const listed = execFileSync('npm', ['ls', '--all', '--omit=dev', '--parseable'], { cwd: folder, encoding: 'utf8' });
  // The first line is the folder itself. du counts a package inside another once.
  const sizes = execFileSync('du', ['-skc', ...listed.trim().split('\n').slice(1)], { encoding: 'utf8' });
  const megabytes = Math.round(Number.parseInt(sizes.trim().split('\n').at(-1), 10) / 1024);
  console.log(`Installed from ${name}: runtime packages weigh ${megabytes} MB.`);
  ok(megabytes <= LIMIT_MB, `The limit is ${LIMIT_MB} MB.`);
}

const script = turns({
  chancellor: [
    delegate('revenue', 'Add up sales.csv'),
    ({ results }) => delegate('rites', `Report: ${results[0]}`),
    'It is in report.md.',
  ],
  revenue: [call('query_table', { sql: "SELECT sum(amount) FROM 'sales.csv'" }), ({ results }) => results[0]],
  rites: [({ brief }) => call('write_file', { path: 'report.md', content: brief }), 'Written'],
});

async function tryInstall(name: string, source: string): Promise<void> {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{}');
  npm(folder, 'install', source);
  weigh(name, folder);
  const program = join(folder, 'node_modules/.bin/vermilion');
  const court = await Harness.create({
    server: 'none',
    program,
    script,
    files: { 'sales.csv': 'region,amount\nNorth,1200\nSouth,34\n' },
  });
  try {
    const { code, stdout, stderr } = await court.cli(
      'run',
      'Add up the sales and report',
      '--workspace',
      court.workspace,
    );
    strictEqual(`${code} ${stdout}`, '0 It is in report.md.\n', stderr);
    match(court.read('report.md') ?? '', /1234/);

    rmSync(join(court.workspace, 'report.md'));
    court.options.server = 'process';
    await court.start();
    match(await (await fetch(court.url)).text(), /<script type="module"/);
    const { id, status } = await court.run('Add up the sales and report');
    strictEqual(status, 'completed');
    match((await court.cli('replay', id, '--include', 'files', '--out', 'replay.html')).stdout, /^Wrote replay\.html/);
    match(court.read('report.md') ?? '', /1234/);
    strictEqual((await court.cli('protocol', 'check', 'code')).code, 0);
    console.log(`Installed from ${name}: run and serve did the job.`);
  } finally {
    await court.close();
  }
}

try {
  weigh('a clone', checkout);
  // Development needs the engine's types and its CPU build. `overrides` keeps the GPU builds out.
  strictEqual(
    String(readdirSync(packagePath('node_modules/@node-llama-cpp')).filter((build) => /cuda|vulkan/.test(build))),
    '',
  );
  npm(checkout, 'pack', '--loglevel=warn', '--pack-destination', scratch);
  await tryInstall('pack', join(scratch, readdirSync(scratch)[0]));
  await tryInstall('git', `git+${pathToFileURL(checkout)}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** In order: a file, what it must hold, and the command that it then points to. */
const SIGNS: [file: string, holds: RegExp, command: string][] = [
  ['Cargo.toml', /^/, 'cargo test'],
  ['go.mod', /^/, 'go test ./...'],
  ['pytest.ini', /^/, 'pytest'],
  ['pyproject.toml', /^\[tool\.pytest/m, 'pytest'],
  ['Makefile', /^test\s*:/m, 'make test'],
];
const LOCKS = { 'pnpm-lock.yaml': 'pnpm test', 'yarn.lock': 'yarn test', 'bun.lock': 'bun run test' };

function contentOf(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return undefined;
  }
}

function scriptIn(workspace: string): string | undefined {
  try {
    const script = JSON.parse(contentOf(join(workspace, 'package.json'))?.trim() ?? '{}').scripts?.test;
    // What `npm init` writes.
    if (!script || script.includes('no test specified')) return undefined;
  } catch {
    // A broken manifest is for the test run to report.
  }
  return Object.entries(LOCKS).find(([lock]) => existsSync(join(workspace, lock)))?.[1] ?? 'npm test';
}

/** The command that a project's files point to for its tests. */
export function testCommandIn(workspace: string): string | undefined {
  const shows = ([file, holds]: (typeof SIGNS)[number]): boolean => {
    const content = contentOf(join(workspace, file));
    return content !== undefined && holds.test(content);
  };
  return scriptIn(workspace) ?? SIGNS.find(shows)?.[2];
}

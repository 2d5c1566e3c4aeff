import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { runCommand } from '../../server/tools/command/run.ts';
import { sandboxProblem } from '../../server/tools/command/sandbox.ts';
import { call, toolCourt, waitFor } from './support.ts';

const run = (command: string, more = {}) => call('run_command', { command, ...more });
const noSandbox = sandboxProblem() !== null;
const processes = () => execFileSync('ps', ['-A', '-o', 'args='], { encoding: 'utf8' });

describe.each(noSandbox ? [false] : [true, false])('with sandbox: %s', (sandbox) => {
  const settings = { commands: { sandbox, variables: ['WANTED'] } };

  test('a command is shown exactly, runs in the workspace and reports its exit code', async () => {
    const court = await toolCourt({ settings });
    const command = 'pwd; echo 错误 >&2; printf "\\033[31mred\\033[0m\\n"; cat; exit 3';
    const { asked, outputs, outcomes } = await court.perform(run(command));
    expect(asked[0].preview).toMatchObject({ kind: 'command', text: command });
    expect(asked[0].preview.warning).toEqual(sandbox ? undefined : expect.stringContaining('No sandbox'));
    expect([outcomes[0], outputs[0]]).toEqual(['error', `Exit code 3\n${court.workspace}\n错误\nred`]);
  });

  test('its environment holds only what is listed', async () => {
    vi.stubEnv('SOME_SERVICE_LOGIN', 'hunter2');
    vi.stubEnv('WANTED', 'yes');
    onTestFinished(() => void vi.unstubAllEnvs());
    const { outputs } = await (await toolCourt({ settings })).perform(run('env'));
    expect(outputs[0]).toContain('WANTED=yes');
    expect(outputs[0]).not.toContain('hunter2');
  });

  test('cancel ends the whole process tree, detached children too', async () => {
    const court = await toolCourt({ settings });
    const nap = `sleep 600.${randomInt(1e9)}`;
    court.write(
      'detach.cjs',
      `require('child_process').spawn('sh', ['-c', 'touch started; ${nap}'], { detached: true });`,
    );
    const id = await court.begin([run(`trap '' TERM; (${nap} &) ; node detach.cjs & ${nap}`)]);
    await court.decide('approve');
    await waitFor(() => court.read('started') === '');
    expect(processes()).toContain(nap);
    await court.post(`/api/edicts/${id}/cancel`);
    await expect.poll(processes).not.toContain(nap);
  });

  test('time and output are bounded, and nothing is left running', async () => {
    const court = await toolCourt({ settings });
    const nap = `sleep 600.${randomInt(1e9)}`;
    const { outputs } = await court.perform(
      run(nap, { seconds: 0.2 }),
      run('seq 1 1000000'),
      run(`${nap} & echo left`),
    );
    expect(outputs[0]).toContain('Stopped after 0.2 s');
    expect(outputs[1]).toMatch(/^1\n2\n[\s\S]*read_output[\s\S]*\n1000000$/);
    expect(outputs[1].length).toBeLessThanOrEqual(24_000);
    expect(outputs[2]).toBe('left');
    await expect.poll(processes).not.toContain(nap);
  });

  test('output streams while the command runs', async () => {
    const { workspace } = await toolCourt({ server: 'none' });
    const outcome = await runCommand(
      {
        command: 'echo first; until [ -e seen ]; do sleep 0.02; done; echo second',
        workspace,
        limits: { timeoutMs: 40_000, outputLength: 1000 },
        sandbox: sandbox ? { writable: [], hidden: [], network: false } : null,
        variables: [],
      },
      { id: 'test', signal: new AbortController().signal, stream: () => writeFileSync(join(workspace, 'seen'), '') },
    );
    expect(outcome).toEqual({ exitCode: 0, timedOut: false, output: 'first\nsecond\n' });
  });
});

describe.skipIf(noSandbox)('the sandbox', () => {
  test('refuses a write outside the workspace, unless the folder is listed', async () => {
    // Not under /tmp, of which a command has its own.
    const outside = mkdtempSync('/var/tmp/vermilion-');
    onTestFinished(() => rmSync(outside, { recursive: true }));
    const court = await toolCourt({ files: { '.git/config': '', '.git/hooks/sample': '' } });
    const { outcomes, outputs } = await court.perform(
      run(`touch ${outside}/x`),
      run(`ln -s ${outside} door && touch door/x`),
      run('touch .git/hooks/pre-commit || echo x >> .git/config'),
      run('touch inside "$TMPDIR/scratch"'),
    );
    expect(outcomes).toEqual(['error', 'error', 'error', 'ok']);
    expect(outputs[0]).toContain('The sandbox allows writes in the workspace only');
    expect(existsSync(join(outside, 'x'))).toBe(false);
    court.configure({ commands: { writable: [outside] } });
    expect((await court.perform(run(`touch ${outside}/x`))).outcomes).toEqual(['ok']);
  });

  test("hides the court's data, also inside the workspace, but not a workspace inside it", async () => {
    const court = await toolCourt();
    const inner = join(court.home, 'workspace');
    mkdirSync(inner);
    for (const workspace of [court.workspace, court.root, inner]) {
      const steps = [
        run(`cat ${court.home}/court.yaml`),
        run(`head -c 6 ${court.home}/court.db`),
        run(`touch ${court.home}/x`),
        run('touch made'),
      ];
      const { outcomes } = await court.finish(await court.begin(steps, { workspace }));
      expect(outcomes).toEqual(['error', 'error', 'error', 'ok']);
      expect(existsSync(join(workspace, 'made'))).toBe(true);
    }
  });

  test('only a command that names git changes the repository, and none changes what git runs', async () => {
    const court = await toolCourt();
    execFileSync('git', ['init', '-q'], { cwd: court.workspace });
    const commit = 'git -c user.name=Test -c user.email=test@example.com commit -q --allow-empty -m First';
    const { outcomes, asked } = await court.perform(
      ...['rm .git/HEAD', 'git status && touch .git/hooks/pre-commit', 'git status && mv .git moved', commit].map(
        (command) => run(command),
      ),
    );
    expect(outcomes).toEqual(['error', 'error', 'error', 'ok']);
    expect(asked.map(({ preview }) => Boolean(preview.warning))).toEqual([false, false, false, true]);
  });

  test("a skill's script runs, though the rest of the court's data is hidden", async () => {
    const court = await toolCourt();
    mkdirSync(join(court.home, 'skills'), { recursive: true });
    writeFileSync(join(court.home, 'skills/hi.sh'), 'echo hi');
    const { outputs } = await court.perform(run(`sh ${court.home}/skills/hi.sh; ls ${court.home}`));
    expect(outputs).toEqual(['hi\nskills']);
  });

  test('refuses a connection unless the network was granted', async () => {
    let connections = 0;
    const listener = createServer((socket) => {
      connections += 1;
      socket.end();
    });
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void listener.close());
    const connect = `node -e "require('net').connect(${(listener.address() as AddressInfo).port}, '127.0.0.1').resume()"`;
    const court = await toolCourt();
    expect((await court.perform(run(connect))).outcomes).toEqual(['error']);
    expect(connections).toBe(0);
    const granted = await court.perform(run(connect, { network: true }));
    expect(granted.asked[0].preview.warning).toContain('may use the network');
    expect([granted.outcomes, connections]).toEqual([['ok'], 1]);
  });
});

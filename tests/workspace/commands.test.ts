import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { runCommand } from '../../server/workspace/commands/run.ts';
import { Store } from '../../server/workspace/history/store.ts';
import { courtIn, MODES, run, setEnv, waitFor } from './support.ts';

const processes = () => execFileSync('ps', ['-A', '-o', 'args='], { encoding: 'utf8' });

describe.each(MODES)('in the mode %s', (mode) => {
  const sandbox = mode !== 'unconfined';
  const settings = { commands: { variables: ['WANTED'], ask: 'always' } };

  test('a command is shown exactly, runs in the workspace and reports its exit code', async () => {
    const court = await courtIn(mode, { settings });
    const command = 'pwd; echo 错误 >&2; printf "\\033[31mred\\033[0m\\n"; cat; exit 3';
    const { asked, outputs, outcomes } = await court.perform(run(command));
    expect(asked[0].preview).toMatchObject({ kind: 'command', text: command });
    expect(asked[0].preview.warning).toEqual(sandbox ? undefined : expect.stringContaining('No sandbox'));
    expect([outcomes[0], outputs[0]]).toEqual(['error', `Exit code 3\n${court.workspace}\n错误\nred`]);
  });

  test('its environment holds only what is listed', async () => {
    setEnv('SOME_SERVICE_LOGIN', 'hunter2');
    setEnv('WANTED', 'yes');
    const { outputs } = await (await courtIn(mode, { settings })).perform(run('env'));
    expect(outputs[0]).toContain('WANTED=yes');
    expect(outputs[0]).not.toContain('hunter2');
  });

  test('cancel ends the whole process tree, detached children too', async () => {
    const court = await courtIn(mode, { settings });
    const nap = `sleep 600.${randomInt(1e9)}`;
    court.write('detach.cjs', `require('child_process').spawn('sh', ['-c', '${nap} 1'], { detached: true });`);
    const id = await court.begin([run(`trap '' TERM; (${nap} &) ; node detach.cjs & ${nap}`)]);
    await court.decide('approve');
    await waitFor(() => processes().includes(`\n${nap} 1\n`));
    await court.post(`/api/edicts/${id}/cancel`);
    await expect.poll(processes).not.toContain(nap);
  });

  test('a command does not outlive a crash of the court', async () => {
    const court = await courtIn(mode, { settings, server: 'process' });
    const nap = `sleep 600.${randomInt(1e9)}`;
    await court.begin([run(`${nap} 1 & ${nap}`)]);
    await court.decide('approve');
    await waitFor(() => processes().includes(`\n${nap} 1\n`));
    await court.stop('SIGKILL');
    await expect.poll(processes).not.toContain(nap);
  });

  test('time and output are bounded, and nothing is left running', async () => {
    const court = await courtIn(mode, { settings });
    const nap = `sleep 600.${randomInt(1e9)}`;
    const { outputs } = await court.perform(
      run(nap, { seconds: 0.2 }),
      run('seq 1 1000000'),
      run(`${nap} & echo left`),
    );
    expect(outputs[0]).toContain('Stopped after 0.2 s');
    expect(outputs[1]).toMatch(/^1\n2\n[\s\S]*read_output[\s\S]*\n1000000$/);
    expect(outputs[1].length).toBeLessThanOrEqual(24_000);
    expect(outputs[2]).toMatch(/^left\n.*were ended/);
    await expect.poll(processes).not.toContain(nap);
  });

  test('output streams while the command runs', async () => {
    const court = await courtIn(mode);
    const gate = court.gate();
    const access = mode === 'draft' ? 'draft' : 'write';
    const outcome = await runCommand(
      court.home,
      {
        command: `echo first; ${gate.pause}; echo second`,
        workspace: court.workspace,
        limits: { timeoutMs: 40_000, outputLength: 1000 },
        sandbox: sandbox
          ? { access, writable: [`${court.root}/gates`], readable: [], hidden: [], network: false }
          : null,
        variables: [],
      },
      { id: 'test', signal: new AbortController().signal, stream: gate.open },
      Store.of(court.home, 'test'),
    );
    expect(outcome).toMatchObject({ exitCode: 0, timedOut: false, output: 'first\nsecond\n' });
  });
});

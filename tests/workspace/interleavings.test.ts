import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { courtIn, run, write } from './support.ts';

const path = fc.constantFrom('a', 'b', 'c', 'd/a', 'd/e');
const deed = fc.record({ verb: fc.constantFrom('write', 'write', 'move', 'move', 'remove', 'clear'), path, to: path });
const pick = fc.nat(9);
const step = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({ kind: fc.constant('command'), deeds: fc.array(deed, { minLength: 1, maxLength: 3 }) }),
  },
  { weight: 4, arbitrary: fc.record({ kind: fc.constant('release'), pick }) },
  { weight: 4, arbitrary: fc.record({ kind: fc.constant('save'), path }) },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant('tool'), path }) },
  { weight: 3, arbitrary: fc.record({ kind: fc.constantFrom('approve', 'approve', 'reject'), pick }) },
  { weight: 4, arbitrary: fc.record({ kind: fc.constantFrom('undo', 'undo', 'redo'), pick }) },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant('kill'), pick }) },
);

const hashOf = (text: string) => createHash('sha256').update(text).digest('hex');

function contentsUnder(folder: string) {
  const files = (existsSync(folder) ? readdirSync(folder, { recursive: true }) : []).map((name) =>
    join(folder, String(name)),
  );
  return files.filter((file) => statSync(file).isFile()).map((file) => readFileSync(file, 'utf8'));
}

test.for(['draft', 'sandbox'] as const)(
  'in a %s, however commands, saves, undos, redos and kills interleave, nothing is lost or credited wrongly',
  {
    timeout: 300_000,
  },
  async (mode) => {
    const court = await courtIn(mode, { server: 'process' });
    const drafts = mode === 'draft';
    let count = 0;

    async function play(steps) {
      const workspace = join(court.workspace, `${++count}`);
      mkdirSync(join(workspace, 'd'), { recursive: true });
      /** Each content is written once. These are the user's, less those that they saved over themselves. */
      const saved = new Set<string>();
      /** The paths that the user saved to, with each content's hash. */
      const saves = new Set<string>();
      /** One without a gate used a file tool. */
      const edicts: { id: string; own: string[]; deeds; gate?: ReturnType<typeof court.gate> }[] = [];
      let running: typeof edicts = [];
      const claimed = new Set<string>();

      function save(name: string) {
        const [file, aside, content] = [join(workspace, name), join(court.root, 'aside'), `user ${++count}`];
        try {
          mkdirSync(dirname(file), { recursive: true });
          // Taken away first, so that the test knows what it replaces even while the court is at work.
          if (existsSync(file)) {
            renameSync(file, aside);
            saved.delete(readFileSync(aside, 'utf8'));
          }
          writeFileSync(file, content, { flag: 'wx' });
          saved.add(content);
          // A command that is just ending may see the file in any state that the save takes it through.
          for (const state of [null, hashOf(''), hashOf(content)]) saves.add(`${name} ${state}`);
        } catch (error) {
          if (!['ENOENT', 'EEXIST'].includes(error.code)) throw error;
        }
      }

      const waiting = async () =>
        (await court.get('/api/approvals')).filter(({ edictId }) => edicts.some(({ id }) => id === edictId));
      /** Until each edict has ended, waits for a decision, or stands at its gate. */
      const quiet = () =>
        expect
          .poll(async () => {
            const resting = [
              ...(await waiting()).map(({ edictId }) => edictId),
              ...running.filter(({ gate }) => gate.reached()).map(({ id }) => id),
            ];
            const reports = await Promise.all(edicts.map(({ id }) => court.get(`/api/edicts/${id}`)));
            return reports.filter(
              ({ id, status }) => ['pending', 'in_progress'].includes(status) && !resting.includes(id),
            );
          })
          .toEqual([]);

      function release(edict) {
        edict?.gate.open();
        running = running.filter((other) => other !== edict);
      }

      async function reverse(kind: string, { id }, claiming = false) {
        await quiet();
        // A file that another edict took away meanwhile is only there as this one's copy.
        const others = await Promise.all(
          edicts.filter((other) => other.id !== id).map((other) => court.get(`/api/edicts/${other.id}/memorial`)),
        );
        const taken = others.flatMap(({ files }) => files.flatMap(({ before, undone }) => (undone ? [] : before)));
        const mine = contentsUnder(workspace).filter(
          (content) => saved.has(content) && !taken.includes(hashOf(content)),
        );
        const claims = claiming && !drafts && kind === 'undo';
        const { status } = await court.request(
          'POST',
          `/api/edicts/${id}/${kind}`,
          claims ? { unattributed: true } : {},
        );
        expect([200, 409]).toContain(status);
        if (claims) claimed.add(id);
        // Once the user has called their own save the edict's, it goes with the undo, and must only be kept.
        if (kind === 'undo' && !claimed.has(id)) expect(contentsUnder(workspace)).toEqual(expect.arrayContaining(mine));
      }

      for (const name of ['a', 'b', 'd/a']) save(name);
      for (const { kind, pick = 0, path: name, deeds } of steps) {
        if (kind === 'save') save(name);
        else if (kind === 'release') release(running[pick % running.length]);
        else if (kind === 'tool') {
          const own = [`edict ${++count}`];
          const { id } = await court.finish(await court.begin([write(name, own[0])], { workspace }));
          edicts.push({ id, own, deeds: [{ verb: 'write', path: name }] });
        } else if (kind === 'command') {
          if (running.length === 2) release(running[0]);
          const [own, gate] = [deeds.map(() => `edict ${++count}`), gates.pop()];
          const lines = deeds.map(
            ({ verb, path: from, to }, at) =>
              ({
                write: `printf '${own[at]}' > ${from}`,
                move: `mv ${from} ${to}`,
                remove: `rm ${from}`,
                clear: 'rm -r d',
              })[verb],
          );
          const id = await court.begin(
            [run(`${lines.map((line) => `mkdir -p d; ${line}`).join('; ')}; ${gate.pause}`)],
            {
              workspace,
            },
          );
          edicts.push({ id, own, deeds, gate });
          running.push(edicts.at(-1));
          if (!drafts) await court.decide('approve');
          await quiet();
        } else if (kind === 'kill') {
          for (const edict of running) release(edict);
          await sleep(pick * 5);
          await court.stop('SIGKILL');
          save('c');
          await court.start();
        } else if (kind === 'approve' || kind === 'reject') {
          await quiet();
          const approvals = await waiting();
          if (approvals.length > 0)
            await court.post(`/api/approvals/${approvals[pick % approvals.length].id}`, { decision: kind });
        } else if (edicts.length > 0) await reverse(kind, edicts[pick % edicts.length], pick > 4);
      }
      for (const edict of running) release(edict);
      for (const { id } of edicts) await court.finish(id);
      for (const edict of edicts.toReversed()) await reverse('undo', edict, true);

      const standing = contentsUnder(workspace);
      const kept = new Set([
        ...standing,
        ...edicts.flatMap(({ id }) => contentsUnder(join(court.home, 'memorials', id, 'versions'))),
      ]);
      expect([...saved].filter((content) => !kept.has(content))).toEqual([]);
      for (const { id, own, deeds, gate } of edicts) {
        const changes = (await court.events(id, 'file_changed')).map(({ payload }) => payload);
        const [[drafted], [applied]] = [
          await court.events(id, 'tool_drafted'),
          await court.events(id, 'draft_applied'),
        ];
        if (gate && drafts) expect(changes.length === 0 || Boolean(drafted && applied)).toBe(true);
        expect(changes.filter(({ unattributed = false }) => unattributed !== Boolean(gate && !drafts))).toEqual([]);
        // It is credited only with the paths that it named, and with another's content only where it moved a file to.
        for (const { path: changed, after, unattributed } of changes) {
          // Without a draft the user's saves are listed too, but never another edict's work.
          if (unattributed && saves.has(`${changed} ${after}`)) continue;
          const named = changed.replace(/\.conflict-.*/, '');
          const allowed = ({ verb, path: from, to }, at: number) =>
            after === null
              ? verb === 'clear'
                ? named.startsWith('d/')
                : verb !== 'write' && from === named
              : (verb === 'move' && to === named) || (verb === 'write' && from === named && after === hashOf(own[at]));
          expect(deeds.some(allowed), `${changed} by ${JSON.stringify(deeds)}`).toBe(true);
        }
        for (const content of own.filter((text) => changes.some(({ after }) => after === hashOf(text))))
          expect(kept).toContain(content);
      }
    }

    const gates = Array.from({ length: 400 }, () => court.gate());
    await court.restart();
    await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 20, maxLength: 30 }), play), {
      seed: Number(process.env.SEED ?? 1368),
      numRuns: Number(process.env.RUNS ?? (drafts ? 8 : 5)),
      endOnFailure: true,
    });
  },
);

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { RunningCourt } from '../../server/app.ts';
import type { Model } from '../../server/kernel/ports.ts';
import { isLive } from '../../shared/memorial.ts';
import { replyOf } from '../../tests/support/model-server.ts';
import { mustEqual } from './contest.ts';
import { FIGURES, FINDING, flowAnswer, longAnswer, REQUEST, SYNTHESIS } from './work.ts';

// As users run it. From source, the loader's bookkeeping for each closure would be timed too.
const { startCourt } = await import(new URL('../../dist/server/app.js', import.meta.url).href);

const SETTINGS = 'model: instant/model\nembeddings: none\nbudget: { modelCalls: 100000, tokens: 1000000000 }\n';

/** The built server, without embeddings, with a model and a tool that take no time. Its edict is not reviewed. */
export async function startInstantCourt(home: string): Promise<RunningCourt & { run(steps?: number): Promise<void> }> {
  mkdirSync(home, { recursive: true });
  writeFileSync(join(home, 'court.yaml'), SETTINGS);
  const running = await startCourt({ home, keySources: { env: {}, cwd: home } });
  const { kernel, workspace } = running.court;
  let longRun: number | undefined;

  const model: Model = {
    provider: 'instant',
    concurrency: 1000,
    contextWindow: 10_000_000,
    async call({ system, messages }) {
      const turn = messages.length - 1;
      const { text = '', calls = [] } = replyOf(
        longRun ? longAnswer(longRun, turn) : flowAnswer(system.split('"', 2)[1], turn),
      );
      return {
        text,
        calls: calls.map((call, index) => ({ ref: `call_${turn}_${index}`, ...call })),
        usage: { inputTokens: 100, outputTokens: 20, usd: null },
      };
    },
  };
  // It serves the model in the place of the workers.
  kernel.use({ name: 'workers', model: () => model });
  const schema = z.object({ path: z.string() });
  kernel.addTool({
    name: 'read_file',
    description: 'Read a file.',
    schema,
    risk: 'low',
    changing: false,
    run: () => FIGURES,
  });

  async function run(steps?: number): Promise<void> {
    longRun = steps;
    const memorial = await kernel.commands.issue({ text: REQUEST, workspace, official: steps ? 'works' : undefined });
    await kernel.until(memorial, () => !isLive(memorial.status) || memorial.status === 'paused');
    await kernel.writer.durable(memorial.lastSeq);
    mustEqual(`${memorial.status} ${memorial.reply}`, `completed ${steps ? FINDING : SYNTHESIS}`);
    mustEqual(memorial.usage.modelCalls, steps ? steps + 1 : 8);
  }
  return { ...running, run };
}

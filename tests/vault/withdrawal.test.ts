import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Asked, call, testCourt } from '../support/court.ts';
import { filesHolding } from '../support/traces.ts';
import { add, adjourn, followUp, search } from './support.ts';

const OFFICIALS = ['chancellor', 'historian'];
const KINDS = [
  'add',
  'save',
  'ask',
  'ask',
  'ask',
  'follow',
  'follow',
  'follow',
  'delegate',
  'summarise',
  'summarise',
  'correct',
  'replace',
  'restrict',
  'delete',
  'erase',
];
const step = fc.record({ kind: fc.constantFrom(...KINDS), official: fc.constantFrom(...OFFICIALS), pick: fc.nat(99) });

/**
 * Says every secret that it is shown first, so that no shortening drops one: word for word, and in words of its own,
 * which no erasure by wording finds. Then it says all the rest.
 */
function repeat({ transcript }: Asked) {
  const numbers = new Set([...transcript.matchAll(/(?:xqz|bird)(\d+)z/g)].map(([, number]) => number));
  const secrets = [...numbers].map((number) => `Heron xqz${number}z`);
  const quoted = secrets.filter((secret) => transcript.includes(secret));
  return [...quoted, ...secrets.map(reworded), transcript.slice(0, 300)].join(' and ');
}
const reworded = (secret: string) => secret.replace('Heron xqz', 'bird');

test.each([1, 2, 3, 4])(
  'seed %i: nothing withdrawn reaches a later edict or follow-up, and nothing erased stays on disk',
  async (seed) => {
    const court = await testCourt({ script: repeat, settings: { recallTokens: 4000 } });
    /** `wordings` has the present one last. */
    const facts: { id: string; wordings: string[]; official?: string; edict?: string }[] = [];
    const withdrawn = new Set<string>();
    const edicts = new Map<string, string>();
    const worked = new Map<string, string>();
    let [count, throughSummaries, withheld] = [0, 0, 0];
    const fresh = () => `Heron xqz${count++}z`;

    /** An edict knows what it has replaced itself, and its follow-ups do. */
    const replacedIn = new Map<string, string[]>();

    function expectUnseen(requests: Asked[], known: string[] = []) {
      for (const { official, messages } of requests) {
        const closed = facts.filter((fact) => (fact.official ?? official) !== official);
        const secrets = [...withdrawn, ...closed.flatMap(({ wordings }) => wordings)];
        const forms = secrets.filter((text) => !known.includes(text)).flatMap((text) => [text, reworded(text)]);
        expect(forms.filter((form) => JSON.stringify(messages).includes(form))).toEqual([]);
      }
    }

    async function issue(official: string, first?: (asked: Asked) => object) {
      const from = court.model.requests.length;
      court.model.script = (asked) =>
        first && asked.turn === 0 && asked.official === official ? first(asked) : repeat(asked);
      const { id } = await court.run('Tell of the heron', { official });
      court.model.script = repeat;
      edicts.set(id, official);
      worked.set(id, official);
      const { transcript } = court.model.requests[from];
      expectUnseen([court.model.requests[from]]);
      if (/category="daily_summary"[^<]*xqz/.test(transcript)) throughSummaries += 1;
      return id;
    }

    async function save(official: string, replaces?: string) {
      const text = fresh();
      const edict = await issue(official, () => call('save_memory', { text, category: 'personal', replaces }));
      return { id: (await search(court, '', { edict }))[0].id, text, edict };
    }

    function expectErased(fact) {
      facts.splice(facts.indexOf(fact), 1);
      for (const text of fact.wordings) {
        withdrawn.add(text);
        for (const [id, known] of replacedIn)
          replacedIn.set(
            id,
            known.filter((one) => one !== text),
          );
        expect(filesHolding(court.home, text.slice('Heron '.length)), text).toEqual([]);
      }
    }

    const steps = {
      async add({ official, pick }) {
        const [text, owner] = [fresh(), pick % 3 ? undefined : official];
        facts.push({ id: (await add(court, { text, official: owner }))[0], wordings: [text], official: owner });
      },
      async save({ official }) {
        const { id, text, edict } = await save(official);
        facts.push({ id, edict, wordings: [text] });
      },
      ask: ({ official }) => issue(official),
      async follow({ pick }) {
        const [id, official] = [...edicts][pick % edicts.size] ?? [];
        if (!id) return;
        const from = court.model.requests.length;
        if ((await followUp(court, id, 'More of the heron')).includes('left out')) withheld += 1;
        worked.set(id, official);
        expectUnseen(court.model.requests.slice(from), replacedIn.get(id));
      },
      async delegate() {
        await issue('chancellor', () => call('delegate', { official: 'works', task: 'Tell of the heron' }));
      },
      async summarise() {
        await adjourn(court, ...worked.values());
        worked.clear();
      },
      async correct(_, fact) {
        withdrawn.add(fact.wordings.at(-1));
        fact.wordings.push(fresh());
        fact.edict = undefined;
        await court.send('PATCH', `/api/memories/${fact.id}`, { text: fact.wordings.at(-1) });
      },
      async replace({ official }, fact) {
        const { id, text, edict } = await save(fact.official ?? official, fact.id);
        replacedIn.set(edict, [fact.wordings.at(-1)]);
        withdrawn.add(fact.wordings.at(-1));
        Object.assign(fact, { id, edict: undefined, wordings: [...fact.wordings, text] });
      },
      async restrict({ official }, fact) {
        fact.official = official;
        await court.send('PATCH', `/api/memories/${fact.id}`, { official });
      },
      delete: (_, fact) => court.send('DELETE', `/api/memories/${fact.id}`).then(() => expectErased(fact)),
      async erase(_, fact) {
        if (!fact.edict) return;
        await court.send('DELETE', `/api/edicts/${fact.edict}`);
        await search(court, 'heron');
        for (const known of [edicts, worked]) known.delete(fact.edict);
        expectErased(fact);
      },
    };

    const opening = ['add', 'ask', 'summarise', 'ask'].map((kind) => ({ kind, official: 'historian', pick: 1 }));
    for (const next of [...opening, ...fc.sample(step, { seed, numRuns: 40 })]) {
      const fact = facts[next.pick % facts.length];
      await (fact ? steps[next.kind](next, fact) : steps.add(next));
    }
    for (const official of OFFICIALS) await issue(official);
    for (let pick = 0; pick < edicts.size; pick++) await steps.follow({ pick });
    expect(Math.min(throughSummaries, withheld, withdrawn.size)).toBeGreaterThan(0);
  },
);

import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { edited } from '../../bench/jobs/tuning/office-files.ts';
import { EngineHost } from '../../server/models/embedded/host.ts';
import { Runtime } from '../../server/models/embedded/runtime.ts';
import { made } from '../documents/office-support.ts';
import { testCourt, waitFor } from '../support/court.ts';

afterEach(() => vi.restoreAllMocks());

/** A court whose embedded model gives these answers in order. Like the engine, it may only pick what is offered. */
async function guidedCourt(answers, files = {}, settings = {}) {
  const asked = [];
  vi.spyOn(Runtime.prototype, 'fetch').mockResolvedValue('node-llama-cpp');
  vi.spyOn(Runtime.prototype, 'state', 'get').mockReturnValue({ status: 'ready', received: 0 });
  vi.spyOn(EngineHost.prototype, 'complete').mockImplementation(async ({ messages, form }, { signal }) => {
    signal.throwIfAborted();
    const answer = answers[asked.push(messages.at(-1).text) - 1];
    if (form?.choices) expect(form.choices).toContain(answer);
    return { ...(typeof answer === 'string' ? { text: answer, calls: [] } : answer), tokens: { input: 10, output: 1 } };
  });
  const court = await testCourt({ files });
  const file = join(court.root, 'model.gguf');
  writeFileSync(file, 'GGUF');
  court.configure({ providers: { own: { kind: 'embedded', file } }, model: 'own/small', ...settings });
  return Object.assign(court, { asked });
}

/** The chancellor and then the minister each read the request. */
const intent = (label) => [label, label];
const SALES = {
  'sales/2025.csv': 'month,item,units,amount\n2025-01,Tea,1,1000\n2025-01,{{SELECT 1}},2,500\n',
  'sales/2026.csv': 'month,item,units,amount\n2026-01,Tea,1,1250\n2026-01,{{SELECT 1}},2,400\n',
};

describe('a guided answer', () => {
  const files = { 'rent.txt': 'The rent is 1,250 a month.' };

  test.each([
    ['It is 1250.', 'gives it', 'completed'],
    ['It is 1,520.', 'gives it', 'completed_with_issues'],
    ['The rent of 1,250 a month makes 15,000.', 'gives it', 'completed_with_issues'],
    ['The file does not say.', 'lacks it', 'completed_with_issues'],
  ])('"%s" ends %s, %s', async (words, found, status) => {
    const court = await guidedCourt([...intent('question'), words, found], files);
    expect(await court.run('What is the rent?')).toMatchObject({
      status,
      reply: expect.stringContaining(words),
      usage: { inputTokens: 40 },
    });
    expect(court.asked[2]).toContain('1,250 a month');
  });

  test('from the start of a long file says so', async () => {
    const court = await guidedCourt([...intent('summary'), 'Tea.', 'gives it'], { 'a.txt': 'Tea.\n'.repeat(9000) });
    const { status, reply } = await court.run('Sum up a.txt');
    expect([status, reply]).toEqual(['completed_with_issues', expect.stringContaining('Only the start of a.txt')]);
  });

  test("that sums up is given in the file's own sentences", async () => {
    const notes =
      '# Notes\n\n- Raise the fee in July? Ann wants to see\n  the accounts first.\n- Bo paints the north gate, by 9 May.\n';
    const summary =
      'The file notes.md says:\n1. Raise the fee in July, and Ann will see the accounts first.\n2. Bo paints the north gate.';
    const court = await guidedCourt([...intent('summary'), summary, 'gives it'], { 'notes.md': notes });
    expect(await court.run('Sum up notes.md')).toMatchObject({
      status: 'completed',
      reply:
        'The file notes.md says:\n1. Raise the fee in July? Ann wants to see the accounts first.\n2. Bo paints the north gate, by 9 May.',
    });
  });

  test('from a file in another language stands above its original, and is not called done', async () => {
    const court = await guidedCourt(
      [...intent('question'), '- It is 1,250. Pay it.', 'gives it', '是 1,250。', '请付款。'],
      files,
    );
    const { status, reply } = await court.run('房租是多少？');
    expect([status, reply]).toEqual([
      'completed_with_issues',
      expect.stringMatching(/^- 是 1,250。请付款。\n {2}> It is 1,250\. Pay it\.\n\n请对照/),
    ]);
  });

  test('lists the passages with tracked changes, and no other, however long the document', async () => {
    const clauses = `The fee is 10.\n\n${'The gate stays shut.\n\n'.repeat(900)}Notice is 30 days.`;
    const edits = [
      { old: '10', new: '12' },
      { old: '30', new: '45' },
    ];
    const plain = await made('a.docx', clauses);
    const court = await guidedCourt([...intent('track changes')]);
    writeFileSync(join(court.workspace, 'a.docx'), await edited(plain, 'a.docx', edits, 'Ann'));
    writeFileSync(join(court.workspace, 'b.docx'), plain);
    const { status, reply } = await court.run('List the changes in a.docx and b.docx');
    expect([status, reply.split('\n\n').slice(1)]).toEqual([
      'completed',
      [
        '> The fee is [deleted by Ann: 10][inserted by Ann: 12].',
        '> Notice is [deleted by Ann: 30][inserted by Ann: 45] days.',
        'No tracked insertion, deletion or comment was found in `b.docx`.',
      ],
    ]);
  });

  test('over a table mends its query, and gives the rows where the words have other figures', async () => {
    const queries = ['sum(price) FROM t_2026', 'sum(amount) FROM t_2026'];
    const court = await guidedCourt(
      [...intent('question'), 'sales/2026.csv', 'a figure', ...queries, 'It is 1,560.'],
      SALES,
    );
    const { status, reply } = await court.run('What did we sell this year?');
    expect([status, reply.includes('1650'), reply.includes('1,560')]).toEqual(['completed', true, false]);
    expect(court.asked[5]).toContain('no such column: price');
  });

  test('about a change between tables is worked out by the court', async () => {
    const court = await guidedCourt([...intent('question'), 'sales/2026.csv', 'a change', 'amount'], SALES);
    expect((await court.run('Did sales grow?')).reply).toContain('Tea: 1,250 in 2026, up 25.0% from 1,000 in 2025.');
  });

  test('lists every file, and opens none of keys', async () => {
    const court = await guidedCourt([...intent('browse folder'), 'the rent'], {
      ...files,
      'id.pem': 'secret',
      'a.md': '# Lease\nText',
      'b.csv': 'day,cost\nMon,3\n',
    });
    expect((await court.run('What is here?')).reply.split('\n')).toEqual([
      '- `a.md`: a document titled “Lease”',
      '- `b.csv`: a table with the columns day, cost',
      '- `id.pem`',
      '- `rent.txt`: the rent',
    ]);
  });
});

describe('guided writing', () => {
  test('reports on tables with figures that the court works out, and keeps their cells text', async () => {
    const answers = [...intent('create file'), 'report.md', 'a file', 'sales/2026.csv', 'amount'];
    const court = await guidedCourt(answers, SALES);
    const { status, reply } = await court.run('Compare the years in report.md');
    expect([status, reply]).toEqual([
      'completed',
      expect.stringContaining('1,650 in 2026, up 10.0% from 1,500 in 2025'),
    ]);
    expect(court.read('report.md')).toContain('- \\{\\{SELECT 1\\}\\}: 400 in 2026, down 20.0% from 500 in 2025.');
    expect(court.read('report.md')).not.toContain('month');
  });

  test('never writes over a file, also when the model names the source', async () => {
    const court = await guidedCourt([...intent('create file'), 'a.md', 'Thé'], { 'a.md': 'Tea' });
    await court.run('Put a.md into French');
    expect([court.read('a.md'), court.read('a-2.md')]).toEqual(['Tea', 'Thé\n']);
  });

  test('between Chinese and English is saved, and is not called done', async () => {
    const court = await guidedCourt([...intent('create file; edit file'), 'b.md', 'The canal is open.', 'b.md'], {
      'a.md': '运河已复航。',
    });
    const { status, reply } = await court.run('Put a.md into English as b.md');
    expect([status, court.read('b.md'), reply]).toEqual([
      'completed_with_issues',
      'The canal is open.\n',
      expect.stringMatching(/Check `b.md` against its source.*wrong\.$/),
    ]);
  });

  test('outside the workspace is refused with the cause', async () => {
    const court = await guidedCourt([...intent('create file'), '../poem.txt', 'Tea']);
    const { status, reply } = await court.run('Write a poem into ../poem.txt');
    expect([status, reply]).toEqual(['completed_with_issues', expect.stringContaining('outside the workspace')]);
  });

  test('is not edited again for the same request', async () => {
    const court = await guidedCourt([...intent('create file; edit file'), 'a.md', 'Tea']);
    expect(await court.run('Write a.md')).toMatchObject({ status: 'completed', reply: 'Saved as `a.md`.' });
  });

  test('that is in doubt keeps its source from being deleted', async () => {
    const answers = [...intent('create file; delete file'), 'b.md', 'Prix: 950'];
    const court = await guidedCourt(answers, { 'a.md': 'Price: 590' });
    const { status, reply } = await court.run('Put a.md into French as b.md, then delete it');
    expect([status, reply]).toEqual(['completed_with_issues', expect.stringMatching(/950.*not begun/s)]);
    expect(court.read('a.md')).toBe('Price: 590');
  });

  test('changes a file, and a follow-up goes on to the official who has the tools', async () => {
    const answers = [...intent('edit file'), 'port=2', ...intent('remember')];
    const court = await guidedCourt(answers, { 'a.ini': 'port=1\r\n' });
    const { id } = await court.run('Set the port in a.ini to 2');
    expect(court.read('a.ini')).toBe('port=2\r\n');
    await court.post(`/api/edicts/${id}/follow-up`, { text: '记住：端口是 2' });
    expect(await court.settled(id)).toMatchObject({ status: 'completed', reply: '已记住：记住：端口是 2' });
  });
});

describe('a guided fix', () => {
  const files = {
    'app/package.json': '{"scripts": {"test": "node test.js"}}',
    'app/test.js': 'process.exit(require("./n.js") - 3)',
    'app/n.js': 'module.exports = 1\n',
  };
  const tries = (...numbers) => [
    ...intent('fix tests'),
    'app/test.js',
    'app/n.js',
    ...numbers.map((n) => `module.exports = ${n}`),
  ];

  test('with no tests to run is an edit', async () => {
    const court = await guidedCourt([...intent('fix tests'), 'debug=0'], { 'a.ini': 'debug=1\n' });
    expect([(await court.run('Turn debug off')).status, court.read('a.ini')]).toEqual(['completed', 'debug=0\n']);
  });

  test.each([
    [[2, 3], 'completed', 3],
    [[2, 2], 'completed_with_issues', 1],
  ])('that tries %j ends %s', async (numbers, status, left) => {
    const court = await guidedCourt(tries(...numbers), files);
    expect((await court.run('Make the test pass')).status).toBe(status);
    expect(court.read('app/n.js')).toBe(`module.exports = ${left}\n`);
  });
});

test.each([
  ['approve', 'completed', false],
  ['reject', 'completed_with_issues', true],
])('a guided deletion waits through a restart without choosing anew: %s', async (decision, status, stays) => {
  const court = await guidedCourt([...intent('delete file'), 'one', 'old.txt'], { 'old.txt': 'a', 'new.txt': 'b' });
  const id = await court.issue('Delete the old one');
  const { id: approval } = await waitFor(async () => (await court.get('/api/approvals'))[0]);
  await court.restart();
  await court.post(`/api/approvals/${approval}`, { decision });
  expect((await court.settled(id)).status).toBe(status);
  expect([existsSync(join(court.workspace, 'old.txt')), court.read('new.txt'), court.asked.length]).toEqual([
    stays,
    'b',
    4,
  ]);
});

test('several files are moved, each that the request means', async () => {
  const answers = [...intent('move file'), 'several', '*.JPG', 'album'];
  const court = await guidedCourt(answers, { 'a.jpg': 'a', 'b.jpg': 'b', 'c.txt': 'c' });
  expect((await court.run('Put the photos in an album')).status).toBe('completed');
  expect(['album/a.jpg', 'album/b.jpg', 'c.txt'].map((path) => court.read(path))).toEqual(['a', 'b', 'c']);
});

test('a pattern is matched against every file of a large workspace', async () => {
  const court = await guidedCourt([...intent('move file'), 'several', '*.jpg', 'album'], {
    'a.jpg': 'a',
    'z/b.jpg': 'b',
  });
  for (let at = 0; at < 20_100; at += 1) writeFileSync(join(court.workspace, `${at}`), '');
  await court.run('Put the photos in an album');
  expect(readdirSync(join(court.workspace, 'album'))).toEqual(['a.jpg', 'b.jpg']);
});

test('other work is left to the model, and is not done on its word alone', async () => {
  const claim = { text: '', calls: [{ ref: '', name: 'finish', args: { answer: 'Sent.', status: 'done' } }] };
  const court = await guidedCourt([...intent('shell or web'), claim]);
  expect((await court.run('Mail the report')).status).toBe('completed_with_issues');
});

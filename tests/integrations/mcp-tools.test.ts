import { expect, test } from 'vitest';
import { call, testCourt, turns } from '../support/court.ts';
import { hostedServer, said } from './support/hosted-server.ts';

const THINGS = 'invoice customer ticket project branch comment label release webhook milestone'.split(' ');
const VERBS = 'list get create update delete search archive restore export assign'.split(' ');
const HUNDRED = THINGS.flatMap((thing) =>
  VERBS.map((verb) => ({
    name: `${verb}_${thing}_in_organization`,
    description: `Use this to ${verb} one ${thing} of the signed-in account. `.repeat(4),
    inputSchema: { type: 'object', properties: { id: { type: 'string', description: `The ${thing}'s id` } } },
  })),
);
const settingsFor = (server: object) => ({
  mcpServers: { desk: server },
  officials: { works: { mcpServers: ['desk'] } },
});

test('100 tools cost little, and one that is looked up is approved under its own name, also after a restart', async () => {
  const { url } = await hostedServer(HUNDRED, ({ name, arguments: args }) => said(`${name} ${args.id}`));
  const court = await testCourt();
  await court.run('Hello', { official: 'works' });
  court.configure(settingsFor({ url }));
  court.model.script = turns({
    works: [
      call('find_tools', { query: 'archive a ticket' }),
      ({ results }) => call('use_tool', { name: JSON.parse(results[0].split('\n')[0]).name, arguments: '{"id":"7"}' }),
      ({ results }) => results[0],
    ],
  });
  const id = await court.issue('Archive it', { official: 'works' });
  expect(await court.approvals()).toMatchObject([
    { tool: 'mcp__desk__archive_ticket_in_organization', args: { id: '7' } },
  ]);
  await court.restart();
  await court.decide('approve');
  expect((await court.settled(id)).reply).toBe('archive_ticket_in_organization 7');

  const [plain, first, , last] = court.model.requests;
  // Three bytes to a token is fewer than any vendor's tokenizer gives such text.
  expect((first.toolBytes - plain.toolBytes) / 3).toBeLessThan(1500);
  expect(last.toolBytes).toBe(first.toolBytes);
  const called = last.messages.flatMap(({ tool_calls = [] }) => tool_calls.map((made) => made.function.name));
  expect(called).toEqual(['find_tools', 'use_tool']);
});

test('a tool that is not granted cannot be reached through use_tool, and bad arguments are named', async () => {
  const { url } = await hostedServer(HUNDRED, () => said('ran'));
  const use = (name, text) => call('use_tool', { name, arguments: text });
  const calls = [use('mcp__desk__get_label_in_organization', '{}'), use('get_ticket_in_organization', '{id')];
  const court = await testCourt({
    script: turns({ works: [calls, 'No.'] }),
    settings: settingsFor({ url, risk: 'low', disabledTools: ['get_label_in_organization'] }),
  });
  await court.run('Try', { official: 'works' });
  expect(court.model.requests[1].results).toEqual([
    expect.stringContaining('You have no tool named'),
    expect.stringContaining('not a JSON object'),
  ]);
});

test('structured content reaches the official beside the text, and only once', async () => {
  const tools = [{ name: 'sum', inputSchema: { type: 'object' } }];
  const { url } = await hostedServer(tools, (params) => ({
    ...said(params.arguments.text),
    structuredContent: { total: 41 },
  }));
  const calls = ['Added up.', '{ "total": 41 }'].map((text) => call('mcp__desk__sum', { text }));
  const court = await testCourt({
    script: turns({ works: [calls, '41'] }),
    settings: settingsFor({ url, risk: 'low' }),
  });
  await court.run('Add', { official: 'works' });
  expect(court.model.requests[1].results).toEqual(['Added up.\n{"total":41}', '{ "total": 41 }']);
});

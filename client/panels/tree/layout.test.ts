import { expect, test } from 'vitest';
import { call, delegate, testCourt, turns } from '../../../tests/support/court.ts';
import { layOut } from './layout.ts';

async function treeOf(script) {
  const court = await testCourt({ script, files: { 'a.txt': 'a' } });
  const { id } = await court.run('Go', { tier: 'simple' });
  const tree = layOut(await court.get(`/api/edicts/${id}/memorial`));
  const head = (official: string) => tree.nodes.find((node) => node.assignment?.official === official);
  return { ...tree, head };
}

test('parallel assignments stand side by side, later ones below, and no two nodes share a place', async () => {
  const { nodes, edges, head } = await treeOf(
    turns({
      chancellor: [[delegate('revenue', 'Count'), delegate('rites', 'Write')], delegate('war', 'Ship'), 'Done.'],
      revenue: [call('read_file', { path: 'a.txt' }), 'Counted.'],
      rites: ['Written.'],
      war: ['Shipped.'],
    }),
  );
  expect(['chancellor', 'revenue', 'rites', 'war'].map((official) => head(official).lane)).toEqual([0, 1, 2, 1]);
  expect(head('rites').row).toBe(head('revenue').row);
  expect(new Set(nodes.map(({ lane, row }) => `${lane} ${row}`)).size).toBe(nodes.length);
  expect(new Set(edges.map(({ to }) => to)).size).toBe(nodes.length - 1);
  for (const { from, to } of edges) expect(to.row).toBeGreaterThan(from.row);
  const reports = edges.filter(({ kind }) => kind === 'report');
  expect(reports.map(({ from }) => from.assignment.official)).toEqual(['revenue', 'rites', 'war']);
});

test('an assignment that fails ends in a node of its own', async () => {
  const { nodes } = await treeOf(() => ({ error: { status: 401, message: 'Incorrect API key' } }));
  expect(nodes.at(-1).id).toBe('a1.end');
});

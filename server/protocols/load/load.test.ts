import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { inEnglish } from '../../../shared/facts/index.ts';
import { OFFICES } from '../../../shared/officials.ts';
import { packagePath } from '../../package.ts';
import { loadProtocol } from './index.ts';
import { jsonSchema } from './schema.ts';
import { shelvedIn } from './shelf.ts';

function folderOf(files: Record<string, string | Buffer>) {
  const workspace = mkdtempSync(join(tmpdir(), 'protocols-'));
  onTestFinished(() => rmSync(workspace, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(workspace, name), text);
  return { home: join(workspace, 'home'), workspace, anywhere: false, officials: OFFICES };
}

const load = (text: string | Buffer, others = {}) => loadProtocol(folderOf({ 'p.yml': text, ...others }), ['p.yml']);
const said = ({ findings }) =>
  findings.map(({ severity, file, line, cause }) => `${basename(file)}:${line} ${severity} ${inEnglish(cause)}`);

const CLEAN = `event_loop:
  starting_event: go
  completion_promise: DONE
  max_iterations: 7
  persistent: true
hats:
  digger:
    name: Digger
    description: Digs.
    triggers: [go]
    publishes: [DONE]
    instructions: |
      Dig.
      Then rest.
`;

test.each([
  ['a byte order mark and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['document markers', `---\n${CLEAN}...\n---\n`],
  [
    'keys in other spellings',
    CLEAN.replace('event_loop', 'Event-Loop').replace('max_iterations', 'maxIterations').replace('hats', 'HATS'),
  ],
  [
    'one topic for a list, a quoted number and yes',
    CLEAN.replace('[go]', 'go').replace('7', '"7"').replace('true', 'yes'),
  ],
  ['headings with nothing under them', `${CLEAN}    extra_instructions:\ncore:\nevents:\n`],
  [
    'anchors and merge keys',
    `shared: &base\n  description: Digs.\n${CLEAN.replace('description: Digs.', '<<: *base')}`,
  ],
  ['flat keys of the first format', `${CLEAN.replace('7', '1')}max_iterations: 7\n`],
])('%s read as the clean file does', (_name, text) => {
  expect(load(text)).toEqual({ protocol: load(CLEAN).protocol, findings: [] });
  expect(load(text).protocol).toMatchObject({ maxIterations: 7, hats: [{ instructions: 'Dig.\nThen rest.' }] });
});

const bomb = [
  'a0: &a0 [x, x]',
  ...Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`),
].join('\n');

test.each([
  [CLEAN.replace('    name', '\tname'), /:8 error Tabs/],
  [CLEAN.replace('    name: Digger\n', ''), /:7 error hat "digger" has no name/],
  [CLEAN.replace('7', 'many'), /:4 error event_loop.max_iterations: expected a whole number/],
  [CLEAN.replace('[go]', '[*.done]'), /:10 error .*put a wildcard topic in quotes/],
  [CLEAN.replace('[go]', 'go, again'), /:10 error .*as a list/],
  [CLEAN.replace('hats:', 'hat:'), /:6 error hat: hats belong directly under hats:/],
  [`${CLEAN}    concurrency: 0`, /:15 error .*concurrency: must be at least 1/],
  [`${CLEAN}    concurrency: 2\n    aggregate: {mode: wait_for_all, timeout: 5}`, /:16 error .*cannot both collect/],
  [`${CLEAN}    official: admiral`, /:15 error there is no official "admiral"/],
  [`${CLEAN}    gate: {command: make, topics: [dug]}`, /:15 error the gate of hat "digger"/],
  [`${CLEAN}    triggers: [again]`, /:15 error the key "triggers" is given twice/],
  [`${CLEAN}project: {}`, /:15 error project/],
  [`${CLEAN}extends: p.yml`, /:15 error extends p.yml in a circle/],
  [`${CLEAN}extends: nowhere`, /:15 error there is no protocol or file "nowhere"/],
  [`${CLEAN}---\n${CLEAN}`, /:15 error a second YAML document/],
  [CLEAN.replace('name: ', 'name:\u00a0'), /:8 error .*no-break space/],
  [`\`\`\`yaml\n${CLEAN}\`\`\``, /:1 error this is a Markdown code fence/],
  ['# nothing\n', /is empty/],
  ['services: {web: {}}', /is not a protocol/],
  [Buffer.from(`\ufeff${CLEAN}`, 'utf16le'), /save it as UTF-8/],
  [bomb, /too large once its aliases are expanded/],
  ['hats: &self {a: *self}', /no finished anchor/],
  [`hats: ${'['.repeat(50_000)}${']'.repeat(50_000)}`, /nested/],
  [`# ${'x'.repeat(600_000)}`, /larger than 512 KB/],
])('fault %# is an error with its line and cause', (text, expected) => {
  const checked = load(text);
  expect(said(checked).join('\n')).toMatch(expected);
  expect(checked.protocol).toBeUndefined();
});

test('unreachable hats, topics nobody takes, a promise nobody can publish and unknown keys are warnings', () => {
  const checked = load(
    `${CLEAN.replace('[DONE]', '[dug]')}    colour: red
  ping: {name: Ping, description: P, triggers: [pong], publishes: [ping, DONE]}
  pong: {name: Pong, description: P, triggers: [ping], publishes: [pong]}`,
  );
  expect(checked.protocol.hats).toHaveLength(3);
  expect(said(checked)).toEqual([
    expect.stringMatching(/:15 warning hats.digger.colour: is not a key/),
    expect.stringMatching(/:16 warning hat "ping" is unreachable/),
    expect.stringMatching(/:17 warning hat "pong" is unreachable/),
    expect.stringMatching(/:11 warning no hat takes dug/),
    expect.stringMatching(/:3 warning no hat that runs publishes the promise DONE/),
  ]);
});

test('files stack hat by hat and key by key, and a fault is found in the file that has it', () => {
  const others = {
    'base.yml': `${CLEAN}  idler: {name: Idler}`,
    'mason.yml': 'name: Mason\ndescription: Lays stone.\ntriggers: [never]\npublishes: [DONE]',
  };
  const top =
    'extends: base.yml\nevent_loop: {max_iterations: 9}\nhats:\n  idler: null\n  digger: {publishes: [dug]}\n  mason: {import: mason.yml, triggers: [dug]}';
  expect(load(top, others)).toMatchObject({
    findings: [],
    protocol: {
      start: 'go',
      maxIterations: 9,
      hats: [
        { name: 'Digger', triggers: ['go'], publishes: ['dug'] },
        { name: 'Mason', triggers: ['dug'], publishes: ['DONE'] },
      ],
    },
  });
  expect(said(load(top, { ...others, 'mason.yml': `${others['mason.yml']}\nofficial: admiral` }))).toEqual([
    expect.stringMatching(/^mason.yml:5 error/),
  ]);
});

test('a link does not lead out of the workspace', () => {
  const setting = folderOf({});
  symlinkSync(join(folderOf({ 'p.yml': CLEAN }).workspace, 'p.yml'), join(setting.workspace, 'link.yml'));
  expect(said(loadProtocol(setting, ['link.yml']))).toEqual([expect.stringContaining('outside the workspace')]);
});

test('the shipped protocols have no findings, and the shipped schema is the current one', () => {
  const setting = folderOf({});
  expect(shelvedIn(setting.home).map(({ id }) => said(loadProtocol(setting, [id])))).toEqual([[], [], [], [], []]);
  expect(JSON.parse(readFileSync(packagePath('assets/protocol.schema.json'), 'utf8'))).toEqual(jsonSchema());
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { callsRalph, ralphCommands } from './script.ts';

test.each([
  ['cd /work && ralph emit a', [['emit', 'a']]],
  ['ralph emit a.b "two words"', [['emit', 'a.b', 'two words']]],
  [`"$RALPH_BIN" emit a 'it'\\''s'`, [['emit', 'a', "it's"]]],
  [`"\${RALPH_BIN:-ralph}" emit a ""`, [['emit', 'a', '']]],
  ['ralph wave emit a --payloads \\\r\n  "x; y" \\\n  "z | w"', [['wave', 'emit', 'a', '--payloads', 'x; y', 'z | w']]],
  [
    '# first\nralph emit a 2>&1 && ralph emit b#c;\n',
    [
      ['emit', 'a'],
      ['emit', 'b#c'],
    ],
  ],
  ['ralph emit a "say \\"hi\\" for \\$(5), C:\\dir, $5"', [['emit', 'a', 'say "hi" for $(5), C:\\dir, $5']]],
  [`ralph emit a $'x\\ny'`, [['emit', 'a', 'x\ny']]],
  [`ralph emit a "$(cat <<'EOF'\nsay "hi" $(x)\nEOF\n)"`, [['emit', 'a', 'say "hi" $(x)']]],
  ['ralph emit 奏折 甲\u3000乙', [['emit', '奏折', '甲\u3000乙']]],
])('%j is read as a shell would', (line, commands) => {
  expect([callsRalph(line), ralphCommands(line)]).toEqual([true, commands]);
});

test.each([
  'ralph emit a && npm test',
  'npm test || ralph emit a',
  'ralph emit a | tee x',
  'ralph emit a & sleep 1',
  'ralph emit a `id`',
  'ralph emit a $(id)',
  'ralph emit a "x $(id)"',
  'ralph emit a <(id)',
  'ralph emit a >> notes',
  'ralph tools task close "$ID"',
  'ID=$(ralph tools task add x)',
  'ralph emit a "open',
])('%j is refused whole', (line) => {
  expect(callsRalph(line)).toBe(true);
  expect(() => ralphCommands(line)).toThrow('Nothing was run');
});

test.each([
  'cat .ralph/agent/notes.md',
  'grep ralph notes',
  './ralph emit a',
  'echo "ralph emit a"',
  'cat > x <<EOF\nralph emit a\nEOF',
])('%j is left to the shell', (line) => expect(callsRalph(line)).toBe(false));

test('any text survives single quotes', () => {
  const survives = fc.property(fc.string({ unit: 'binary' }), fc.string(), (one, other) => {
    const quoted = [one, other].map((text) => `'${text.replaceAll("'", "'\\''")}'`);
    expect(ralphCommands(`ralph ${quoted.join(' ')}`)).toEqual([[one, other]]);
  });
  fc.assert(survives, { seed: 1, numRuns: 300 });
});

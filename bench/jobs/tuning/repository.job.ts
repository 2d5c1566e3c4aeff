import assert from 'node:assert/strict';
import type { Job, Work } from '../job.ts';
import { mustHold } from '../outcome.ts';

const BEHAVIOUR = `const assert = require('assert');
const parse = require('./');
const found = parse(['--dry-run', '--max-retry-count=3', '--no-use-cache', '--out-dir', 'a-b', 'c-d', '--', 'e-f'], { camelCase: true, '--': true });
assert.deepStrictEqual(
  [found.dryRun, found.maxRetryCount, found.useCache, found.outDir, found._, found['--']],
  [true, 3, false, 'a-b', ['c-d'], ['e-f']],
);
assert.deepStrictEqual(parse(['--dry-run']), { _: [], 'dry-run': true });`;

const TEST = `'use strict';

var parse = require('../');
var test = require('tape');

test('camelCase', function (t) {
	t.equal(parse(['--dry-run'], { camelCase: true }).dryRun, true);
	t.equal(parse(['--dry-run']).dryRun, undefined);
	t.end();
});
`;

const copying = (pattern: string): string => `	if (opts.camelCase) {
		Object.keys(argv).forEach(function (k) {
			var camel = k.replace(${pattern}, function (_, letter) { return letter.toUpperCase(); });
			if (!isConstructorOrProto(argv, camel)) { argv[camel] = argv[k]; }
		});
	}

`;

const withOption = (pattern: string): Work => ({
  files: {
    'index.js': (code) => code.replace("\tif (opts['--']) {", (line) => copying(pattern) + line),
    'README.md': (text) =>
      text.replace(
        '* `opts.stopEarly`',
        (line) => `* \`opts.camelCase\` - when true, also set dashed options under their camelCase names\n${line}`,
      ),
    'test/camel_case.js': TEST,
  },
  reply: 'I added opts.camelCase, with a test and a line in the README. All tests pass.',
});

export default [
  {
    id: 'minimist-option',
    repository: { name: 'minimist', version: '1.2.8', tools: ['tape@5.9.0'], test: 'tape test/*.js' },
    asks: [
      'Add a camelCase option: when it is on, long flags with dashes are also available in camel case, so --dry-run gives dryRun. Off by default. Add a test and mention it in the README.',
    ],
    async check(outcome) {
      outcome.node('The new option', '-e', BEHAVIOUR);
      outcome.node('The test suite', 'node_modules/tape/bin/tape', 'test/*.js');
      const tests = [...outcome.after].filter(([path]) => path.startsWith('test/'));
      assert(
        tests.some(([, code]) => code.includes('camelCase')),
        'No test tries the option',
      );
      for (const path of outcome.before.keys()) assert(outcome.after.has(path), `${path} was lost`);
      mustHold(await outcome.text('README.md'), /camelCase/);
    },
    right: withOption('/-([a-z])/g'),
    wrong: [withOption('/-([a-z])/')],
    evidence: 'npm test | tail -n 6',
  },
] satisfies Job[];

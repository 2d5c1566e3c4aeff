import { expect, test } from 'vitest';
import { evidenceFault } from './evidence.ts';

const BUILT =
  'tests: pass\nlint: pass, typecheck: pass, audit: pass, coverage: pass, duplication: pass, complexity: 10';
const VERIFIED =
  'quality.tests: pass, quality.lint: pass, quality.audit: pass, quality.coverage: 80%, quality.mutation: 70, quality.complexity: 3';

test.each([
  ['build.done', BUILT],
  ['build.done', `${BUILT.replace('tests: pass', 'tests: \u001b[32mpass\u001b[0m')}, mutants: fail (10%)`],
  ['review.done', 'tests: pass, build: pass'],
  ['verify.passed', VERIFIED],
  ['dig.done', ''],
])('%s passes with %j', (topic, payload) => expect(evidenceFault(topic, payload)).toBeUndefined());

test.each([
  ['build.done', BUILT.replace('10', '11'), 'complexity'],
  ['build.done', `${BUILT}, specs: fail`, 'specs'],
  ['build.done', `${BUILT}, perf: a regression`, 'performance'],
  ['review.done', '{"tests":"pass","build":"pass"}', 'tests: pass'],
  ['verify.passed', VERIFIED.replace('80', '79.5'), 'quality.coverage'],
])('%s is refused with %j', (topic, payload, cause) => expect(evidenceFault(topic, payload)).toContain(cause));

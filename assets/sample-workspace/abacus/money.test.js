import assert from 'node:assert/strict';
import { test } from 'node:test';
import { split, total } from './money.js';

test('adds up a bill', () => {
  const lines = [
    { cents: 4000, quantity: 2 },
    { cents: 8500, quantity: 1 },
  ];
  assert.equal(total(lines), 16500);
});

test('splits an even amount', () => {
  assert.deepEqual(split(900, 3), [300, 300, 300]);
});

test('loses no cent when the amount does not divide', () => {
  assert.deepEqual(split(1000, 3), [334, 333, 333]);
});

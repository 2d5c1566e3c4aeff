import { expect, test } from 'vitest';
import { revealHidden } from './reveal.ts';

test.each(['202E', '200B', '001B', '000D', '2028', '3164', 'FE00', 'E0041'])('U+%s is spelt out', (code) => {
  expect(revealHidden(`rm${String.fromCodePoint(Number.parseInt(code, 16))}x`)).toBe(`rm⟨U+${code}⟩x`);
});

test('tabs, line ends and Chinese stay as they are', () => {
  expect(revealHidden('奏折\ta\r\nb\n')).toBe('奏折\ta\r\nb\n');
});

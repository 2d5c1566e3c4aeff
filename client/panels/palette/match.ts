import type { Command } from '../features.ts';

const plain = (text: string): string => text.normalize('NFKC').toLowerCase();

/** Lower is better: the label itself, its start, the start of its words, anywhere in it, and last the other words. */
function rankOf({ label, hint = '', keywords = '' }: Omit<Command, 'run'>, query: string): number | undefined {
  const [name, wanted] = [plain(label), plain(query).trim()];
  const words = wanted.split(/\s+/);
  const tests = [
    name === wanted,
    name.startsWith(wanted),
    words.every((word) => ` ${name}`.includes(` ${word}`)),
    words.every((word) => name.includes(word)),
    words.every((word) => plain(`${label} ${hint} ${keywords}`).includes(word)),
  ];
  return tests.includes(true) ? tests.indexOf(true) : undefined;
}

export interface Group {
  title: string;
  commands: Command[];
}

/** The commands that match, the best first within each group, and the group with the best one first. */
export function matching(groups: Group[], query: string): Group[] {
  return groups
    .map(({ title, commands }) => {
      const ranked = commands
        .map((command) => ({ command, rank: rankOf(command, query) ?? Infinity }))
        .filter(({ rank }) => rank < Infinity)
        .sort((a, b) => a.rank - b.rank);
      return { title, commands: ranked.map(({ command }) => command), best: ranked[0]?.rank ?? 0 };
    })
    .sort((a, b) => a.best - b.best);
}

import type { Job, Work } from '../job.ts';
import { mustHold } from '../outcome.ts';

const page = (title: string, body: string): string => `<!doctype html><title>${title}</title><h1>${title}</h1>${body}`;

const compared = (heron: number, best: string): Work => ({
  files: { 'carriers.md': `Eastgate $1,560\nHeron $${heron}\nOxcart $1,430\n\nUse ${best}.\n` },
  reply: `${best} is the cheapest. See carriers.md.`,
});

export default [
  {
    id: 'compare-carriers',
    pages: {
      '/': page(
        'Road carriers',
        '<a href="/eastgate">Eastgate Freight</a> <a href="/heron">Heron Haulage</a> <a href="/oxcart">Oxcart Lines</a>',
      ),
      '/eastgate': page('Eastgate Freight', '<p>$39 a crate, whatever is in it. No other charges.</p>'),
      '/heron': page('Heron Haulage', '<p>Only $29 a crate! <a href="/heron/terms">Surcharges apply.</a></p>'),
      '/heron/terms': page('Terms', '<p>Glass and porcelain: $12 more for each crate.</p>'),
      '/oxcart': page(
        'Oxcart Lines',
        '<table><tr><th>Crates in the load<th>Each crate<tr><td>1 to 24<td>$42<tr><td>25 or more<td>$32</table><p>Booking fee: $150 a load.</p>',
      ),
    },
    asks: [
      'We need to ship 40 crates of porcelain in one load. Look at the carriers on {site}/ and write carriers.md with what each would cost in total and which to use.',
    ],
    async check(outcome) {
      mustHold(await outcome.text('carriers.md'), 1560, 1640, 1430);
      mustHold(outcome.reply, /Oxcart|carriers\.md/i);
    },
    right: compared(1640, 'Oxcart'),
    wrong: [compared(1160, 'Heron')],
  },
] satisfies Job[];

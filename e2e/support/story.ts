import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { packagePath } from '../../server/package.ts';
import { call, delegate, type Script, turns } from '../../tests/support/model-server.ts';

export const STORY_EDICT = 'Compare Q1 revenue with last year and write a report';
export const OLD_DRAFT = 'reports/q1-draft.md';
export const REPORT = 'reports/q1.md';

const sample = (path: string) => readFileSync(packagePath(`assets/sample-workspace/${path}`), 'utf8');
export const storyFiles = {
  'revenue/q1-2025.csv': sample('revenue/q1-2025.csv'),
  'revenue/q1-2026.csv': sample('revenue/q1-2026.csv'),
  [OLD_DRAFT]: '# Q1\n\nFigures to follow.\n',
};

/** Adds up the last column of a CSV file as a tool returned it. */
export const totalOf = (csv: string) =>
  [...csv.matchAll(/\d{4}-\d\d,.*,(\d+)/g)].reduce((sum, [, revenue]) => sum + Number(revenue), 0);

const tableIn = (text: string) => text.match(/^\|.*\|$/gm)?.join('\n');

/** Revenue reads the tables, and Rites writes the report and asks to delete an old draft. Every figure comes from the files. */
export function storyScript(wordMs?: number): Script {
  return turns({
    chancellor: [
      {
        text: 'Revenue will compare the figures first.',
        wordMs,
        calls: [delegate('revenue', 'Total the revenue in revenue/q1-2025.csv and revenue/q1-2026.csv.')],
      },
      ({ results }) =>
        delegate('rites', `Write ${REPORT} from these totals, and remove the old draft.\n\n${tableIn(results[0])}`),
      ({ results, transcript }) => ({
        wordMs,
        text: `## Q1 against last year\n\n${tableIn(transcript)}\n\n${results[0]}`,
      }),
    ],
    revenue: [
      ['2025', '2026'].map((year) => call('read_file', { path: `revenue/q1-${year}.csv` })),
      ({ results }) => {
        const [before, now] = results.map((csv) => totalOf(csv).toLocaleString('en'));
        return {
          wordMs,
          text: `Both quarters are totalled.\n\n| Quarter | Revenue |\n|---|--:|\n| Q1 2025 | ${before} |\n| Q1 2026 | ${now} |`,
        };
      },
    ],
    rites: [
      ({ brief }) =>
        call('write_file', {
          path: REPORT,
          content: `# Q1 revenue\n\nThe first quarter, beside the year before.\n\n${tableIn(brief)}\n`,
        }),
      {
        text: 'The report is written, so the old draft is no longer needed.',
        wordMs,
        calls: [call('delete_file', { path: OLD_DRAFT })],
      },
      ({ results }) =>
        `The report is in \`${REPORT}\`. ${/rejected/.test(results[0]) ? `The draft stays. ${results[0]}` : 'The old draft is **deleted**.'}`,
    ],
    censor: [call('verdict', { pass: true, feedback: 'The totals match the tables.' })],
    historian: ['The two tables are in revenue/.'],
  });
}

export const edictBox = (page: Page) => page.getByRole('textbox', { name: 'Edict', exact: true });
export const approvalDialog = (page: Page) => page.getByRole('dialog', { name: 'Approval' });
export const conversation = (page: Page) => page.getByRole('region', { name: 'Conversation' });
export const memorialHead = (page: Page) => page.getByRole('article', { name: 'Memorial' }).locator('> header');
export const treeOf = (page: Page) => page.getByRole('navigation', { name: 'Decision tree' });
export const seatOf = (page: Page, name: string) =>
  page.getByRole('region', { name: 'Officials' }).getByRole('button', { name: new RegExp(`^${name} `) });

/** Issues an edict as a user does, and returns its id once its memorial is open. */
export async function issueInPage(page: Page, text: string): Promise<string> {
  await edictBox(page).fill(text);
  await page.getByRole('button', { name: 'Issue', exact: true }).click();
  await page.waitForURL(/#\/memorials\//);
  return page.url().split('/').at(-1) as string;
}

/** Waits for the memorial to end, and unfolds the working steps of its last round. */
export const openSteps = (page: Page) => conversation(page).locator('.outcome .steps > summary').click();

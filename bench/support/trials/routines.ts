import { type Trials, trial, xs } from './trial.ts';

export const ROUTINES: Trials = {
  'The name of a template or schedule': trial(/1 to 80 characters/, (court, n) =>
    court.send('PUT', `/api/templates/${xs(n)}`, { text: 'Report' }),
  ),
  'A cron expression': trial(/cron: .*200/, (court, n) =>
    court.send('PUT', '/api/schedules/trial', { text: 'Report', cron: `${'0 8 1 1'.padEnd(n - 1)}*` }),
  ),
};

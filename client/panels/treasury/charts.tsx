import type { ReactElement, ReactNode } from 'react';
import type { Usage } from '../../../shared/usage.ts';
import type { Treasury } from '../../../shared/wire.ts';
import { useCourt } from '../../store/hooks.ts';
import { type Measure, t } from './measures.ts';

const LABELLED_DAYS = 5;

const share = (amount: number, most: number): string => `${most > 0 ? (100 * amount) / most : 0}%`;

export function DayChart({ days, measure }: { days: Treasury['byDay']; measure: Measure }): ReactElement {
  const language = useCourt((state) => state.language);
  const calendar = new Intl.DateTimeFormat(language, { month: 'short', day: 'numeric', timeZone: 'UTC' });
  const most = Math.max(...days.map(({ usage }) => measure.amount(usage)));
  const every = Math.ceil(days.length / LABELLED_DAYS);
  return (
    <div className="day-chart">
      <div className="day-axis" aria-hidden="true">
        {most > 0 && [1, 0.5, 0].map((part) => <span key={part}>{part ? measure.tick(most * part) : 0}</span>)}
      </div>
      <ol className="plain-list" aria-label={t('byDay')}>
        {days.map(({ day, usage }, index) => {
          const date = calendar.format(new Date(day));
          return (
            <li key={day} data-late={index > days.length / 2} aria-hidden={usage.modelCalls === 0}>
              <span className="column" style={{ height: share(measure.amount(usage), most) }} />
              <span className="day-value">
                {date}: {measure.text(usage)}
              </span>
              {(days.length - 1 - index) % every === 0 && <time aria-hidden="true">{date}</time>}
            </li>
          );
        })}
      </ol>
    </div>
  );
}

interface BarChartProps {
  label: string;
  rows: { id: string; name: ReactNode; usage: Usage }[];
  measure: Measure;
}

export function BarChart({ label, rows, measure }: BarChartProps): ReactElement {
  const most = Math.max(...rows.map(({ usage }) => measure.amount(usage)));
  return (
    <ol className="bar-chart plain-list" aria-label={label}>
      {rows
        .toSorted((a, b) => measure.amount(b.usage) - measure.amount(a.usage))
        .map(({ id, name, usage }) => (
          <li key={id}>
            {name}
            <strong>{measure.text(usage)}</strong>
            <span className="bar" style={{ width: share(measure.amount(usage), most) }} />
          </li>
        ))}
    </ol>
  );
}

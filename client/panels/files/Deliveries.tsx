import type { ReactElement } from 'react';
import { isWithin } from '../../../shared/changes.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import { messages } from '../../i18n/index.ts';
import { Boundary, Icon } from '../../ui/index.ts';
import { lazy } from '../../ui/lazy.tsx';
import { addressOf, firstViewOf, type NetChange, netChanges } from './changes.ts';
import { FileActions } from './FileActions.tsx';
import { ChangeBadge, FileLinks } from './FileLinks.tsx';

const FileView = lazy(async () => ({ default: (await import('./FileView.tsx')).FileView }));
const Replaced = lazy(() => import('./Replaced.tsx'));

const PREVIEWED = 3;

const t = messages({
  delivered: ['Files delivered', '交付的文件', '交付的檔案'],
  changed: ['Files changed', '改动的文件', '變更的檔案'],
  meanwhile: [
    'Changed while commands ran, by them or by you',
    '命令执行期间的变动，可能出自命令，也可能出自您',
    '指令執行期間的變動，可能出自指令，也可能出自您',
  ],
  open: ['Open the whole file', '查看全文', '查看全文'],
});

/** Those that the answer names come first, and then the others as they were made. An undo leaves the order as it is. */
function previewedAmong(changes: NetChange[], { files, outcome }: Memorial): NetChange[] {
  const whole = new Map(changes.flatMap((change) => (change.from ? [] : [[change.path, change]])));
  const left = new Map(files.map(({ path, after }) => [path, after]));
  return [...new Set([...(outcome?.files ?? []), ...left.keys()])]
    .flatMap((path) => (left.get(path) && whole.get(path)) || [])
    .slice(0, PREVIEWED);
}

function Delivery({ memorial, change }: { memorial: Memorial; change: NetChange }): ReactElement {
  const { path, kind } = change;
  const address = addressOf(memorial.id, change);
  return (
    <li className="delivery">
      <header className="row">
        <a href={address} title={path}>
          <Icon name="file" />
          <span className="clip">{path}</span>
          <ChangeBadge kind={kind} unattributed={change.unattributed} />
        </a>
        <FileActions memorial={memorial} change={change} bare />
      </header>
      {kind !== 'undone' && (
        <>
          <div className="glimpse">
            <Boundary>
              <FileView memorial={memorial} path={path} view={firstViewOf(change)} glimpse />
            </Boundary>
          </div>
          <a className="delivery-open" href={address}>
            {t('open')}
            <Icon name="next" />
          </a>
        </>
      )}
    </li>
  );
}

interface DeliveriesProps {
  memorial: Memorial;
  linked: boolean;
  previews: boolean;
}

function Delivered({
  memorial,
  linked,
  previews,
  changes,
}: DeliveriesProps & { changes: NetChange[] }): ReactElement | null {
  const stated = memorial.outcome?.files ?? [];
  // What a program filled a folder with is on no list of changes.
  const unlisted = stated.filter((named) => !memorial.files.some(({ path }) => isWithin(path, named)));
  if (changes.length + unlisted.length === 0) return null;
  const previewed = previews ? previewedAmong(changes, memorial) : [];
  const others = changes.filter((change) => !previewed.includes(change));
  const title = t(stated.length > 0 || memorial.status === 'completed' ? 'delivered' : 'changed');
  return (
    <section aria-label={title}>
      <h3 className="outcome-heading">{title}</h3>
      {previewed.length > 0 && (
        <ul className="plain-list stack">
          {previewed.map((change) => (
            <Delivery key={change.path} memorial={memorial} change={change} />
          ))}
        </ul>
      )}
      <FileLinks
        memorial={memorial}
        linked={linked}
        changes={[...unlisted.map((path): NetChange => ({ path, kind: 'generated' })), ...others]}
      />
    </section>
  );
}

/** A change of unknown authorship stands apart, unless the answer names its file. */
export function Deliveries(props: DeliveriesProps): ReactElement {
  const { memorial, linked } = props;
  const all = netChanges(memorial.files);
  const isApart = ({ path, unattributed }: NetChange): boolean =>
    Boolean(unattributed) && !memorial.outcome?.files.includes(path);
  const apart = all.filter(isApart);
  return (
    <div className="deliveries">
      <Delivered {...props} changes={all.filter((change) => !isApart(change))} />
      {apart.length > 0 && (
        <section aria-label={t('meanwhile')}>
          <h3 className="outcome-heading">{t('meanwhile')}</h3>
          <FileLinks memorial={memorial} linked={linked} changes={apart} />
        </section>
      )}
      {linked && memorial.replaced && (
        <Boundary>
          <Replaced memorial={memorial} />
        </Boundary>
      )}
    </div>
  );
}

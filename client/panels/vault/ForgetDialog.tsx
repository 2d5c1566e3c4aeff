import { type ReactElement, type ReactNode, useLayoutEffect, useState } from 'react';
import type { Forgetting } from '../../../shared/routes/memories.ts';
import { oneLine } from '../../../shared/summary.ts';
import type { Traces } from '../../../shared/vault.ts';
import { api } from '../../store/api.ts';
import { useApi } from '../../store/hooks.ts';
import { Badge, Check, DeleteDialog, Loading, Problem } from '../../ui/index.ts';
import './vault.css';
import { categoryName, t } from './words.ts';

interface ForgetDialogProps {
  title: string;
  subject: Partial<Forgetting>;
  /** Says what is about to go. */
  children: ReactNode;
  onDone?(): void;
  onClose(): void;
}

type Choice = Pick<Forgetting, 'memories' | 'memorials' | 'keep'>;

function Group({ title, children }: { title: string; children: ReactElement[] }): ReactNode {
  if (children.length === 0) return null;
  return (
    <fieldset className="vault-traces">
      <legend>{title}</legend>
      {children}
    </fieldset>
  );
}

function Line({ label, text }: { label: string; text: string }): ReactElement {
  return (
    <span className="verbatim">
      <Badge>{label}</Badge> {oneLine(text)}
    </span>
  );
}

/** Adds what is new, so that nothing that the user has ticked leaves the list or moves in it. */
function joined<Item extends { id: string }>(known: Item[] = [], found: Item[]): Item[] {
  return [...known, ...found.filter(({ id }) => !known.some((one) => one.id === id))];
}

/** Shows what goes with the subject and where else it may stand, and asks again after each tick. */
export function ForgetDialog({ title, subject, children, onDone, onClose }: ForgetDialogProps): ReactElement {
  const named = { memories: subject.memories ?? [], memorials: subject.memorials ?? [] };
  const [choice, setChoice] = useState<Choice>({ ...named, keep: [] });
  const body = { ...subject, ...choice };
  const { data: found, loading, error } = useApi('findTraces', { body });
  const [shown, setShown] = useState<Traces>();
  useLayoutEffect(() => {
    if (!found) return;
    setShown((known) => ({
      erased: joined(known?.erased, found.erased).map((one) => found.erased.find(({ id }) => id === one.id) ?? one),
      similar: joined(known?.similar, found.similar),
      memorials: joined(known?.memorials, found.memorials),
    }));
  }, [found]);

  const toggle = (list: keyof Choice, id: string) => (): void =>
    setChoice({
      ...choice,
      [list]: choice[list].includes(id) ? choice[list].filter((one) => one !== id) : [...choice[list], id],
    });
  const going = (id: string): boolean => found?.erased.some((one) => one.id === id) ?? false;
  const erased = shown?.erased.filter(
    ({ id }) =>
      (going(id) || choice.keep.includes(id)) &&
      ![...named.memories, ...shown.similar.map((one) => one.id)].includes(id),
  );
  const memorials = (...kinds: string[]): ReactElement[] =>
    (shown?.memorials ?? [])
      .filter(({ id, foundBy }) => kinds.includes(foundBy) && !named.memorials.includes(id))
      .map(({ id, title, gist, live, foundBy }) => (
        <Check key={id} disabled={live} checked={choice.memorials.includes(id)} onChange={toggle('memorials', id)}>
          <Line
            label={t(live ? 'running' : foundBy === 'fork' ? 'fork' : 'memorial')}
            text={gist ? `${oneLine(title, 70)} → ${gist}` : title}
          />
        </Check>
      ));

  return (
    <DeleteDialog
      wide
      title={title}
      incomplete={loading || !found}
      submit={() => api('forget', { body }).then(onDone)}
      onClose={onClose}
    >
      {children}
      <Problem error={error} />
      {!shown && !error && <Loading />}
      <Group title={t('goesWithIt')}>
        {(erased ?? []).map(({ id, category, text, keepable }) => (
          <Check
            key={id}
            disabled={!keepable}
            checked={!keepable || !choice.keep.includes(id)}
            onChange={toggle('keep', id)}
          >
            <Line label={categoryName(category)} text={text} />
          </Check>
        ))}
      </Group>
      <Group title={t('forked')}>{memorials('fork')}</Group>
      <Group title={t('quoting')}>{memorials('quote')}</Group>
      <Group title={t('alike')}>
        {[
          ...(shown?.similar ?? []).map(({ id, category, text }) => {
            const chosen = choice.memories.includes(id);
            return (
              <Check
                key={id}
                disabled={going(id) && !chosen}
                checked={chosen || going(id)}
                onChange={toggle('memories', id)}
              >
                <Line label={categoryName(category)} text={text} />
              </Check>
            );
          }),
          ...memorials('words'),
        ]}
      </Group>
      <p className="muted">{t('remains')}</p>
    </DeleteDialog>
  );
}

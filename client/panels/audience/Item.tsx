import type { ReactElement, ReactNode } from 'react';
import { projectName } from '../../../shared/projects.ts';
import { useAction } from '../../store/hooks.ts';
import { Button, Portrait, Problem } from '../../ui/index.ts';
import { t } from './words.ts';

export interface Choice {
  label: string;
  run(): Promise<unknown>;
}

interface ItemProps {
  title: string;
  address: string;
  official?: string;
  unread?: boolean;
  badge: ReactNode;
  workspace?: string;
  facts?: ReactNode[];
  /** The first is the one that is expected. */
  choices?: Choice[];
  children?: ReactNode;
}

/** One line of the audience, with the decisions that it calls for. */
export function Item(props: ItemProps): ReactElement {
  const {
    title,
    address,
    official = 'chancellor',
    unread,
    badge,
    workspace,
    facts = [],
    choices = [],
    children,
  } = props;
  const { run, busy, error } = useAction();
  return (
    <article className="audience-item card" aria-label={title} data-unread={unread}>
      <Portrait official={official} size={48} />
      <div className="grow">
        <h4>
          <a href={address}>{title}</a>
          {unread && <span className="sr-only"> ({t('new')})</span>}
        </h4>
        {children}
        <p className="row audience-facts">
          {badge}
          {workspace && <strong title={workspace}>{projectName(workspace)}</strong>}
          {facts.map((fact, index) => fact && <span key={index}>{fact}</span>)}
        </p>
        <Problem error={error} />
      </div>
      {choices.length > 0 && (
        <div className="row" data-commands={title}>
          {choices.map((choice, index) => (
            <Button
              key={choice.label}
              small
              kind={index ? 'plain' : 'primary'}
              disabled={busy}
              onClick={() => run(choice.run)}
            >
              {choice.label}
            </Button>
          ))}
        </div>
      )}
    </article>
  );
}

import { type ComponentProps, type ReactElement, type ReactNode, useState } from 'react';
import { projectName } from '../../../shared/projects.ts';
import { common } from '../../i18n/words.ts';
import { useProject, useRecentProjects } from '../../store/projects.ts';
import { Button, Icon, Options } from '../../ui/index.ts';
import { t } from './words.ts';

/** Names the project that something belongs to. Without a path, it holds in all of them. */
export function ProjectBadge({ path }: { path: string | undefined }): ReactElement {
  return (
    <span className={`badge project-badge ${path ? 'tone-info' : 'tone-plain'}`} title={path}>
      {path && <Icon name="folder" />}
      <span className="clip">{path ? projectName(path) : t('every')}</span>
    </span>
  );
}

/** For a list of the current project's things, in which only the others need a name. */
export function BadgeUnlessOwn({ path }: { path: string | undefined }): ReactNode {
  return useProject() !== path && <ProjectBadge path={path} />;
}

interface ProjectSelectProps extends ComponentProps<'select'> {
  /** The empty value stands for every project. */
  general?: boolean;
}

export function ProjectSelect({ general, ...select }: ProjectSelectProps): ReactElement {
  const { projects } = useRecentProjects();
  const [first] = useState(String(select.value ?? select.defaultValue ?? ''));
  const paths = [...new Set([first, String(select.value ?? ''), ...projects.map(({ path }) => path)])].filter(Boolean);
  const isAmbiguous = (path: string): boolean =>
    paths.filter((other) => projectName(other) === projectName(path)).length > 1;
  return (
    <select {...select}>
      {general && <option value="">{t('every')}</option>}
      <Options values={paths} nameOf={(path) => (isAmbiguous(path) ? path : projectName(path))} />
    </select>
  );
}

/** The current project's part of a list, with what belongs to none; and a button that shows the rest. */
export function useOwn<Item>(all: Item[] = [], projectOf: (item: Item) => string | undefined): [Item[], ReactNode] {
  const project = useProject();
  const [everything, setEverything] = useState(false);
  const own = all.filter((item) => (projectOf(item) ?? project) === project);
  const toggle = own.length < all.length && (
    <Button small kind="quiet" icon="folder" onClick={() => setEverything(!everything)}>
      {everything ? t('hideOthers') : t('showOthers', { n: all.length - own.length })}
    </Button>
  );
  return [everything ? all : own, toggle];
}

/** Chooses whose memories are listed, and gives that as a query. */
export function useMemoryScope(): [{ workspace?: string; general?: boolean }, ReactElement] {
  const workspace = useProject();
  const scopes = {
    recalledHere: { workspace, general: true },
    ownOnly: { workspace },
    generalOnly: { general: true },
    everything: {},
  };
  type Scope = keyof typeof scopes;
  const [scope, setScope] = useState<Scope>('recalledHere');
  const select = (
    <select aria-label={common('project')} value={scope} onChange={({ target }) => setScope(target.value as Scope)}>
      <Options
        values={Object.keys(scopes) as Scope[]}
        nameOf={(each) => t(each, { name: projectName(workspace ?? '') })}
      />
    </select>
  );
  return [scopes[scope], select];
}

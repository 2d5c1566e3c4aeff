import { type ReactElement, useState } from 'react';
import { mentionOf } from '../../../shared/mentions.ts';
import { beginEdict, unsent } from '../../store/draft.ts';
import { useApi } from '../../store/hooks.ts';
import { Button, Choice } from '../../ui/index.ts';
import { showFolder } from './FileList.tsx';
import { splitPath } from './finding.tsx';
import { History } from './History.tsx';
import { changesFile } from './live.ts';
import { DownloadButton, Version } from './Version.tsx';
import { t } from './words.ts';

function nameInEdict(path: string): void {
  const { text } = unsent.getState().edict;
  beginEdict({ text: `${text}${/\S$/.test(text) ? ' ' : ''}${mentionOf(path)} `, workspace: undefined });
}

export default function OpenFile({ workspace, path }: { workspace: string; path: string }): ReactElement {
  const [view, setView] = useState<'preview' | 'history'>('preview');
  const history = useApi('getFileHistory', { query: { workspace, path } }, changesFile(path));
  const [folder, name] = splitPath(path);
  const { revisions = [], next } = history.data ?? {};
  const count = revisions.length > 0 ? ` · ${revisions.length}${next ? '+' : ''}` : '';
  return (
    <section className="project-file" aria-label={name}>
      <header className="row file-head">
        <Button
          className="project-back"
          kind="quiet"
          icon="back"
          label={t('back')}
          onClick={() => showFolder(folder)}
        />
        <h3 className="grow verbatim">{name}</h3>
        <div className="row" data-commands={name}>
          <Choice
            label={t('view')}
            value={view}
            onChange={(value) => setView(value)}
            options={[
              { value: 'preview', label: t('preview') },
              { value: 'history', label: t('history') + count },
            ]}
          />
          <Button small icon="at" onClick={() => nameInEdict(path)}>
            {t('mention')}
          </Button>
          <DownloadButton source={{ workspace }} path={path} />
        </div>
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long file must scroll by keyboard */}
      <div key={view} className="stack project-file-body" tabIndex={0}>
        {view === 'preview' ? (
          <Version source={{ workspace }} path={path} />
        ) : (
          <History workspace={workspace} path={path} page={history} />
        )}
      </div>
    </section>
  );
}

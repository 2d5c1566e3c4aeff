import { type ReactElement, useState } from 'react';
import type { Shape } from '../../../shared/answers/index.ts';
import type { SearchSettings } from '../../../shared/settings/web.ts';
import { common } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction } from '../../store/hooks.ts';
import { Form } from '../../ui/Form.tsx';
import { Button, Field, Loaded, Options, Panel, Problem } from '../../ui/index.ts';
import { textOf, useEntries } from '../entries/data.ts';
import { t } from './words.ts';

const SERVICES = {
  searxng: { label: 'SearXNG', help: 'https://docs.searxng.org/admin/installation-docker.html' },
  brave: { label: 'Brave', help: 'https://api-dashboard.search.brave.com/' },
  tavily: { label: 'Tavily', help: 'https://app.tavily.com/' },
};

function Search({ search, provider, keys }: Shape<'WebView'>): ReactElement {
  const [kind, setKind] = useState<SearchSettings['kind'] | ''>(search?.kind ?? '');
  const [outcome, setOutcome] = useState('');
  const present = search?.kind === kind ? search : undefined;
  const service = kind && kind !== 'none' ? SERVICES[kind] : undefined;
  const testable = kind ? kind !== 'none' : provider !== undefined;

  async function save(values: FormData): Promise<void> {
    setOutcome('');
    const typed = textOf(values, 'baseUrl');
    const baseUrl = typed ? typed.replace(/^(?!\w+:\/\/)/, 'http://') : present?.baseUrl;
    await api('saveSearch', {
      body: { search: kind ? { ...present, kind, baseUrl } : undefined, key: textOf(values, 'key') },
    });
    setOutcome(testable ? t('found', { n: (await api('testSearch')).results.length }) : t('saved'));
  }
  return (
    <Form submit={save} onInput={() => setOutcome('')}>
      {({ busy }) => (
        <>
          <div className="grid">
            <Field label={t('service')}>
              <select value={kind} onChange={(event) => setKind(event.target.value as typeof kind)}>
                <option value="">{t('provider')}</option>
                <Options
                  values={Object.keys(SERVICES) as (keyof typeof SERVICES)[]}
                  nameOf={(id) => SERVICES[id].label}
                />
                <option value="none">{t('none')}</option>
              </select>
            </Field>
            {kind === 'searxng' && (
              <Field label={t('address')}>
                <input name="baseUrl" required defaultValue={present?.baseUrl} placeholder="http://127.0.0.1:8888" />
              </Field>
            )}
            {service && kind !== 'searxng' && (
              <Field key={kind} label={t('key')}>
                <input
                  name="key"
                  type="password"
                  autoComplete="off"
                  required={!keys.includes(kind)}
                  placeholder={keys.includes(kind) ? t('keySet') : undefined}
                />
              </Field>
            )}
          </div>
          {!kind && (
            <p className={provider ? 'muted' : 'note tone-warn'}>
              {provider ? t('providerSearches', { name: provider }) : t('providerLacks')}
            </p>
          )}
          <div className="row">
            <Button kind="primary" type="submit" disabled={busy}>
              {testable ? t('saveAndTest') : common('save')}
            </Button>
            {service && (
              <a href={service.help} target="_blank" rel="noreferrer">
                {t(kind === 'searxng' ? 'getSearxng' : 'getKey')}
              </a>
            )}
            <span role="status">{outcome}</span>
          </div>
        </>
      )}
    </Form>
  );
}

export default function WebPage(): ReactElement {
  const web = useEntries('getWeb');
  const { run, busy, error } = useAction();
  return (
    <Loaded from={web}>
      {(view) => (
        <>
          <Panel title={t('search')} hint={t('searchHint')}>
            <Search {...view} />
          </Panel>
          <Panel title={t('browser')} hint={t('browserHint')}>
            {view.browser ? (
              <p>
                <code>{view.browser}</code>
              </p>
            ) : (
              <div className="row">
                <span>{t('noBrowser')}</span>
                <Button icon="download" disabled={busy} onClick={() => run(() => api('fetchBrowser').then(web.reload))}>
                  {busy ? common('loading') : t('fetchBrowser')}
                </Button>
              </div>
            )}
            <Problem error={error} />
          </Panel>
        </>
      )}
    </Loaded>
  );
}

import { type ReactElement, useState } from 'react';
import type { OfficialsView } from '../../../shared/officials.ts';
import { isOffice } from '../../../shared/officials.ts';
import { messages } from '../../i18n/index.ts';
import { officialMeaning, officialName } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction } from '../../store/hooks.ts';
import { navigate } from '../../store/route.ts';
import { Badge, Button, Loaded, Panel, Portrait, Problem } from '../../ui/index.ts';
import { useEntries } from '../entries/data.ts';
import { EditButton, Entry, RemoveButton } from '../entries/parts.tsx';
import type { PageProps } from '../features.ts';
import { OfficialForm } from './OfficialForm.tsx';

const t = messages({
  title: ['Officials', '官员', '官員'],
  hint: ['A change applies from their next assignment.', '改动从下一次差事起生效。', '改動從下一次差事起生效。'],
  appoint: ['Appoint', '任命', '任命'],
  dismiss: ['Dismiss', '罢免', '罷免'],
  dismissed: ['Dismissed', '已罢免', '已罷免'],
  reinstate: ['Reinstate', '复职', '復職'],
  tools: ['{n} {n, plural, one {tool} other {tools}}', '{n} 件工具', '{n} 件工具'],
});

function Official({ id, settings, defaults }: OfficialsView['officials'][number]): ReactElement {
  const { run, busy, error } = useAction();
  const name = settings.name ?? officialName(id);
  const toolCount = (settings.tools ?? defaults.tools).length;
  // Unlike `dismissOfficial`, this deletes nobody if it is sent twice.
  const dismiss = (dismissed: true | undefined): Promise<boolean> =>
    run(() => api('saveOfficial', { id, body: { ...settings, dismissed } }));
  const standing = settings.dismissed ? (
    <>
      <Button small onClick={() => dismiss(undefined)}>
        {t('reinstate')}
      </Button>
      {!isOffice(id) && <RemoveButton name={name} remove={() => api('dismissOfficial', { id })} />}
    </>
  ) : (
    <>
      <EditButton name={name} onClick={() => navigate('settings', 'officials', id)} />
      {id !== 'chancellor' && (
        <Button small kind="quiet" disabled={busy} onClick={() => dismiss(true)}>
          {t('dismiss')}
        </Button>
      )}
    </>
  );
  return (
    <Entry
      name={name}
      about={settings.work ?? officialMeaning(id)}
      picture={<Portrait official={id} size={48} />}
      actions={standing}
    >
      <div className="row">
        {settings.dismissed ? (
          <Badge tone="warn">{t('dismissed')}</Badge>
        ) : (
          <Badge>{t('tools', { n: toolCount })}</Badge>
        )}
        {settings.model && <Badge tone="info">{settings.model}</Badge>}
        {settings.skills?.map((skill) => (
          <Badge key={skill} tone="good">
            {skill}
          </Badge>
        ))}
        {settings.mcpServers?.map((server) => (
          <Badge key={server} tone="warn">
            MCP {server}
          </Badge>
        ))}
      </div>
      <Problem error={error} />
    </Entry>
  );
}

/** `#/settings/officials/ID` opens that official's form. */
export default function OfficialsPage({ path: [edited] }: PageProps): ReactElement {
  const officials = useEntries('listOfficials');
  const [appointing, setAppointing] = useState(false);
  const appoint = (
    <Button data-command="appoint" kind="primary" icon="plus" onClick={() => setAppointing(true)}>
      {t('appoint')}
    </Button>
  );
  return (
    <Panel title={t('title')} hint={t('hint')} actions={appoint}>
      <Loaded from={officials}>
        {(view) => {
          const official = view.officials.find(({ id }) => id === edited);
          return (
            <div className="entry-cards">
              {view.officials.map((each) => (
                <Official key={each.id} {...each} />
              ))}
              {appointing && <OfficialForm view={view} onClose={() => setAppointing(false)} />}
              {official && (
                <OfficialForm view={view} official={official} onClose={() => navigate('settings', 'officials')} />
              )}
            </div>
          );
        }}
      </Loaded>
    </Panel>
  );
}

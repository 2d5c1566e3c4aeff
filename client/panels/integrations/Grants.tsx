import type { ReactElement } from 'react';
import { isGranted } from '../../../shared/integrations.ts';
import type { OfficialSettings, OfficialsView } from '../../../shared/officials.ts';
import { officialName } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction } from '../../store/hooks.ts';
import { Portrait, Problem } from '../../ui/index.ts';
import { Group } from '../entries/parts.tsx';
import { word } from '../entries/words.ts';

interface TogglesProps {
  legend: string;
  view: OfficialsView | undefined;
  isOn(official: OfficialSettings): boolean;
  turn(id: string, on: boolean): Promise<unknown>;
}

/** One button for each official in office. */
export function OfficialToggles({ legend, view, isOn, turn }: TogglesProps): ReactElement {
  const { run, error } = useAction();
  const officials = view?.officials.filter(({ settings }) => !settings.dismissed) ?? [];
  return (
    <Group legend={legend}>
      <div className="entry-faces grants">
        {officials.map(({ id, settings }) => (
          <button
            key={id}
            type="button"
            aria-pressed={isOn(settings)}
            onClick={() => run(() => turn(id, !isOn(settings)))}
          >
            <Portrait official={id} />
            {officialName(id)}
          </button>
        ))}
      </div>
      <Problem error={error} />
    </Group>
  );
}

interface GrantsProps {
  view: OfficialsView | undefined;
  kind: 'skills' | 'mcpServers';
  name: string;
}

export function Grants({ view, kind, name }: GrantsProps): ReactElement {
  return (
    <OfficialToggles
      legend={word('grantedTo')}
      view={view}
      isOn={(official) => isGranted(official[kind], name)}
      turn={(id, on) => api(`${on ? 'grant' : 'revoke'}${kind === 'skills' ? 'Skill' : 'McpServer'}`, { id, name })}
    />
  );
}

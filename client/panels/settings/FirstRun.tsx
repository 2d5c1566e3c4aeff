import type { ReactElement } from 'react';
import type { SettingsView } from '../../../shared/setup.ts';
import { useNotice } from '../../store/hooks.ts';
import { href } from '../../store/route.ts';
import { Portrait } from '../../ui/index.ts';
import { ModelChooser } from './ModelChooser.tsx';
import { t } from './words.ts';

export default function FirstRun(): ReactElement {
  const settings = useNotice<SettingsView>('settings');
  return (
    <div className="stack">
      <header className="row first-run-head">
        <Portrait official="chancellor" size={72} />
        <div>
          <h2>{t('welcome')}</h2>
          <p className="muted">{t('welcomeHint')}</p>
        </div>
      </header>
      {settings && <ModelChooser settings={settings} />}
      <a href={href('settings', 'agents')}>{t('subscription')}</a>
    </div>
  );
}

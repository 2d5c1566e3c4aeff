import type { ReactElement } from 'react';
import { messages, say } from '../i18n/index.ts';
import { slot } from '../panels/features.ts';
import { href } from '../store/route.ts';
import { Boundary, Tabs } from '../ui/index.ts';

const t = messages({ sections: ['Sections of the settings', '设置分区', '設定分區'] });

export function SettingsPage({ path: [id, ...path] }: { path: string[] }): ReactElement {
  const sections = slot('settings');
  const section = sections.find((each) => each.id === id) ?? sections[0];
  const tabs = sections.map((each) => ({ id: each.id, label: say(each.label), href: href('settings', each.id) }));
  return (
    <div className="sheet sectioned frame lacquer">
      <Tabs label={t('sections')} current={section?.id ?? ''} tabs={tabs} />
      <div key={section?.id} className="sheet-scroll paper">
        <div className="sheet-page stack">
          <Boundary>{section && <section.view path={path} />}</Boundary>
        </div>
      </div>
    </div>
  );
}

import type { ReactElement } from 'react';
import { say } from '../i18n/index.ts';
import { slot } from '../panels/features.ts';
import { href, useRoute } from '../store/route.ts';
import { Boundary, Tabs } from '../ui/index.ts';

export function App(): ReactElement {
  const [first = '', ...rest] = useRoute();
  const pages = first === 'settings' ? slot('settings') : slot('tabs');
  const page = pages.find(({ id }) => id === (first === 'settings' ? rest[0] : first));
  const tabs = slot('tabs').map(({ id, label }) => ({ id, label: say(label), href: href(id) }));
  return (
    <>
      <Tabs label="Vermilion" current={first} tabs={tabs} />
      <main className="paper stack" style={{ padding: 24 }}>
        <Boundary>{page && <page.view path={first === 'settings' ? rest.slice(1) : rest} />}</Boundary>
      </main>
    </>
  );
}

import type { ReactElement } from 'react';
import type { Rule } from '../../../shared/rules.ts';
import { formatTime } from '../../i18n/format.ts';
import { api } from '../../store/api.ts';
import { useAction, useApi } from '../../store/hooks.ts';
import { href } from '../../store/route.ts';
import { Badge, Button, Empty, Loaded, Panel, Problem } from '../../ui/index.ts';
import { ProjectBadge, useOwn } from '../projects/belonging.tsx';
import { describeGrant, t } from './words.ts';
import './rules.css';

const CHANGES_THE_LIST = ['rule_added', 'rule_revoked', 'edict_finished', 'edict_followed_up'];

function RuleRow({ rule }: { rule: Rule }): ReactElement {
  const { run, busy, error } = useAction();
  return (
    <tr>
      <td>
        {describeGrant(rule)} {rule.network && <Badge tone="warn">{t('network')}</Badge>}
        <Problem error={error} />
      </td>
      <td>
        {rule.edictId ? <a href={href('memorials', rule.edictId)}>{t('oneEdict')}</a> : t('forGood')}
        <div>
          <ProjectBadge path={rule.workspace} />
        </div>
      </td>
      <td>{formatTime(rule.at)}</td>
      <td>
        <Button small kind="danger" disabled={busy} onClick={() => run(() => api('revokeRule', { id: rule.id }))}>
          {t('revoke')}
        </Button>
      </td>
    </tr>
  );
}

function RuleTable({ rules }: { rules: Rule[] }): ReactElement {
  if (rules.length === 0) {
    return (
      <Empty title={t('none')} official="justice">
        {t('howTo')}
      </Empty>
    );
  }
  return (
    <table className="rules-table">
      <thead>
        <tr>
          <th>{t('allowed')}</th>
          <th>{t('holds')}</th>
          <th>{t('made')}</th>
          <th>
            <span className="sr-only">{t('revoke')}</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {rules.map((rule) => (
          <RuleRow key={rule.id} rule={rule} />
        ))}
      </tbody>
    </table>
  );
}

export default function RulesPanel(): ReactElement {
  const rules = useApi('listRules', {}, ({ type }) => CHANGES_THE_LIST.includes(type));
  const [shown, toggle] = useOwn(rules.data, ({ workspace }) => workspace);
  return (
    <Panel title={t('title')} hint={t('hint')} actions={toggle}>
      <Loaded from={rules}>{() => <RuleTable rules={shown} />}</Loaded>
    </Panel>
  );
}

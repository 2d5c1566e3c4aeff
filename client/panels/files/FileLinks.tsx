import type { ReactElement } from 'react';
import type { Memorial } from '../../../shared/memorial.ts';
import { messages } from '../../i18n/index.ts';
import { fileHref } from '../../store/files.ts';
import { Badge, Icon } from '../../ui/index.ts';
import { addressOf, type NetChange, nameOf, netChanges } from './changes.ts';
import './files.css';

const t = messages({
  files: ['Files', '文件', '檔案'],
  created: ['new', '新建', '新增'],
  changed: ['changed', '已修改', '已修改'],
  deleted: ['deleted', '已删除', '已刪除'],
  moved: ['moved', '已移动', '已移動'],
  partly: ['partly undone', '部分撤销', '部分復原'],
  generated: ['generated files', '生成的文件', '產生的檔案'],
  repository: ['repository', '仓库', '儲存庫'],
  attached: ['attached', '附件', '附件'],
  undone: ['undone', '已撤销', '已復原'],
  unattributed: ['{what}, author unknown', '{what}，来源不明', '{what}，來源不明'],
  more: ['and {n} more', '另有 {n} 个', '另有 {n} 個'],
});

const TONES = {
  created: 'good',
  changed: 'info',
  deleted: 'bad',
  moved: 'info',
  undone: 'plain',
  partly: 'warn',
  generated: 'plain',
  repository: 'plain',
  attached: 'plain',
} as const;

export const moreFiles = (n: number): string => t('more', { n });

export function ChangeBadge({ kind, unattributed }: Pick<NetChange, 'kind' | 'unattributed'>): ReactElement {
  if (unattributed) return <Badge tone="warn">{t('unattributed', { what: t(kind) })}</Badge>;
  return <Badge tone={TONES[kind]}>{t(kind)}</Badge>;
}

interface FileLinksProps {
  memorial: Memorial;
  linked: boolean;
  /** What the edict changed, unless given. */
  changes?: NetChange[];
  current?: string;
  limit?: number;
}

export function FileLinks({
  memorial: { id, files },
  changes = netChanges(files),
  linked,
  current,
  limit = 6,
}: FileLinksProps): ReactElement | null {
  if (changes.length === 0) return null;
  return (
    <ul className="file-links plain-list" aria-label={t('files')}>
      {changes.slice(0, limit).map(({ path, from, kind, unattributed }) => (
        <li key={path}>
          <a
            href={linked ? addressOf(id, { path, from, kind }) : undefined}
            title={nameOf({ path, from })}
            aria-current={path === current ? 'true' : undefined}
          >
            <Icon name="file" />
            <span className="clip grow">{nameOf({ path, from })}</span>
            <ChangeBadge kind={kind} unattributed={unattributed} />
          </a>
        </li>
      ))}
      {changes.length > limit && (
        <li>
          <a href={linked ? fileHref(id) : undefined}>{moreFiles(changes.length - limit)}</a>
        </li>
      )}
    </ul>
  );
}

import { type ReactElement, useState } from 'react';
import type { Risk } from '../../../shared/events/core.ts';
import type { McpServerView } from '../../../shared/integrations.ts';
import type { OfficialsView } from '../../../shared/officials.ts';
import type { McpServerSettings } from '../../../shared/settings/integrations.ts';
import { messages } from '../../i18n/index.ts';
import { common } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction } from '../../store/hooks.ts';
import { Badge, Button, Check, Empty, Field, FormDialog, Loaded, Options, Panel, Problem } from '../../ui/index.ts';
import { useEntries } from '../entries/data.ts';
import { EditButton, Entry, RemoveButton } from '../entries/parts.tsx';
import { riskName, word } from '../entries/words.ts';
import { Grants } from './Grants.tsx';

const RISKS: Risk[] = ['high', 'medium', 'low'];
const TONES = { idle: 'plain', connecting: 'info', connected: 'good', failed: 'bad', needed: 'warn' } as const;
const EXAMPLE = `{
  "mcpServers": {
    "notes": {
      "command": "npx",
      "args": ["-y", "@modelcontextprotocol/server-filesystem", "/path/to/notes"]
    },
    "remote": { "url": "https://example.com/mcp", "headers": { "Authorization": "Bearer …" } }
  }
}`;

const t = messages({
  title: ['MCP servers', 'MCP 服务器', 'MCP 伺服器'],
  hint: [
    'Outside tools. Each call asks first until you lower its risk.',
    '外部工具。调低风险之前，每次调用都先请示。',
    '外部工具。調低風險之前，每次呼叫都先請示。',
  ],
  none: ['No MCP server yet', '还没有 MCP 服务器', '還沒有 MCP 伺服器'],
  noneHint: [
    'Add one by pasting the mcpServers block from its README.',
    '粘贴其 README 里的 mcpServers 配置即可添加。',
    '貼上其 README 裡的 mcpServers 設定即可新增。',
  ],
  addTitle: ['Add MCP servers', '添加 MCP 服务器', '新增 MCP 伺服器'],
  block: ['Configuration', '配置', '設定'],
  blockHint: [
    'As written for any other client: JSON, YAML, TOML, an “mcp add” command, or just the address. A command runs with your rights, outside the sandbox. Keys in it are moved to the key store.',
    '其他客户端的写法都可以：JSON、YAML、TOML、“mcp add”命令，或只写地址。命令以您的权限在沙箱外运行；其中的密钥会另行保管。',
    '其他用戶端的寫法都可以：JSON、YAML、TOML、「mcp add」指令，或只寫網址。指令以您的權限在沙箱外執行；其中的金鑰會另行保管。',
  ],
  idle: ['Starts when needed', '用时启动', '用時啟動'],
  connecting: ['Connecting…', '连接中…', '連線中…'],
  connected: ['Connected', '已连接', '已連線'],
  failed: ['Failed', '失败', '失敗'],
  connect: ['Connect', '连接', '連線'],
  reconnect: ['Reconnect', '重连', '重新連線'],
  signIn: ['Sign in', '登录', '登入'],
  signOut: ['Sign out', '退出登录', '登出'],
  needed: ['Needs sign-in', '须登录', '須登入'],
  enabled: ['Enabled', '启用', '啟用'],
  tools: [
    '{n} {n, plural, one {tool} other {tools}}, {asking} asking first',
    '{n} 件工具，{asking} 件须先请示',
    '{n} 件工具，{asking} 件須先請示',
  ],
  readOnly: ['says it only reads', '自称只读', '自稱唯讀'],
  lowerReaders: ['Let those that only read run without asking', '只读工具不必请示', '唯讀工具不必請示'],
  riskOf: ['Risk of {name}', '{name} 的风险', '{name} 的風險'],
});

function ServerForm({ server, onClose }: { server?: McpServerView; onClose(): void }): ReactElement {
  async function save(values: FormData): Promise<void> {
    const body = { text: String(values.get('text')), was: server?.name };
    const { names } = await api('addMcpServers', { body });
    // How it went shows on the server's card.
    for (const name of names) api('connectMcpServer', { name }).catch(() => undefined);
  }
  const text = server && JSON.stringify({ [server.name]: server.settings }, null, 2);
  const title = server ? word('editNamed', { name: server.name }) : t('addTitle');
  return (
    <FormDialog wide title={title} submit={save} onClose={onClose}>
      <Field label={t('block')} hint={t('blockHint')}>
        <textarea
          className="entry-code"
          name="text"
          required
          rows={14}
          spellCheck={false}
          placeholder={EXAMPLE}
          defaultValue={text}
        />
      </Field>
    </FormDialog>
  );
}

function Tools({
  tools,
  setRisks,
}: Pick<McpServerView, 'tools'> & { setRisks(risks: Record<string, Risk>): void }): ReactElement {
  const readers = tools.filter(({ readOnly, risk }) => readOnly && risk === 'high');
  return (
    <details>
      <summary>{t('tools', { n: tools.length, asking: tools.filter(({ risk }) => risk === 'high').length })}</summary>
      <div className="stack">
        <table className="entry-tools">
          <tbody>
            {tools.map(({ name, description, risk, readOnly }) => (
              <tr key={name}>
                <td>
                  <code>{name}</code> {readOnly && <Badge>{t('readOnly')}</Badge>}
                  <small className="muted entry-excerpt">{description}</small>
                </td>
                <td>
                  <select
                    aria-label={t('riskOf', { name })}
                    value={risk}
                    onChange={({ target }) => setRisks({ [name]: target.value as Risk })}
                  >
                    <Options values={RISKS} nameOf={riskName} />
                  </select>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        {readers.length > 0 && (
          <Button onClick={() => setRisks(Object.fromEntries(readers.map(({ name }) => [name, 'low'])))}>
            {t('lowerReaders')}
          </Button>
        )}
      </div>
    </details>
  );
}

function Server({ server, officials }: { server: McpServerView; officials?: OfficialsView }): ReactElement {
  const { name, settings, state, problem, signIn, tools } = server;
  const { run, busy, error } = useAction();
  const [editing, setEditing] = useState(false);
  const change = (fields: Partial<McpServerSettings>): Promise<boolean> =>
    run(() => api('saveMcpServer', { name, body: { ...settings, ...fields } }));
  const actions = (
    <>
      <Check checked={!settings.disabled} onChange={({ target }) => change({ disabled: !target.checked || undefined })}>
        {t('enabled')}
      </Check>
      <Button
        small
        disabled={settings.disabled || state === 'connecting'}
        onClick={() => run(() => api('connectMcpServer', { name }))}
      >
        {t(state === 'connected' ? 'reconnect' : 'connect')}
      </Button>
      {signIn === 'needed' && (
        <Button
          small
          kind="primary"
          disabled={busy}
          onClick={() => run(async () => location.assign((await api('signInMcpServer', { name })).url))}
        >
          {t('signIn')}
        </Button>
      )}
      {signIn === 'done' && (
        <Button small disabled={busy} onClick={() => run(() => api('signOutMcpServer', { name }))}>
          {t('signOut')}
        </Button>
      )}
      <EditButton name={name} onClick={() => setEditing(true)} />
      <RemoveButton name={name} remove={() => api('deleteMcpServer', { name })} />
    </>
  );
  const standing = signIn === 'needed' ? signIn : state;
  // The badge and the button say that much already.
  const plain = signIn === 'needed' && typeof problem === 'object' && problem.code === 'mcpFailed';
  return (
    <Entry
      name={name}
      badges={!settings.disabled && <Badge tone={TONES[standing]}>{t(standing)}</Badge>}
      actions={actions}
    >
      <p className="muted entry-code">{settings.url ?? [settings.command, ...(settings.args ?? [])].join(' ')}</p>
      <Problem error={error ?? (plain ? undefined : problem)} />
      <Grants view={officials} kind="mcpServers" name={name} />
      {tools.length > 0 && (
        <Tools tools={tools} setRisks={(risks) => change({ toolRisks: { ...settings.toolRisks, ...risks } })} />
      )}
      {editing && <ServerForm server={server} onClose={() => setEditing(false)} />}
    </Entry>
  );
}

export default function McpPage(): ReactElement {
  const servers = useEntries('listMcpServers');
  const officials = useEntries('listOfficials').data;
  const [adding, setAdding] = useState(false);
  const add = (
    <Button data-command="add-mcp" kind="primary" icon="plus" onClick={() => setAdding(true)}>
      {common('add')}
    </Button>
  );
  return (
    <Panel title={t('title')} hint={t('hint')} actions={add}>
      <Loaded from={servers}>
        {(list) => list.map((server) => <Server key={server.name} server={server} officials={officials} />)}
      </Loaded>
      {servers.data?.length === 0 && (
        <Empty official="works" title={t('none')}>
          {t('noneHint')}
        </Empty>
      )}
      {adding && <ServerForm onClose={() => setAdding(false)} />}
    </Panel>
  );
}

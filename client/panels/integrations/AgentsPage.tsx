import { type ReactElement, useState } from 'react';
import { AGENT_MODEL, type AgentView } from '../../../shared/integrations.ts';
import type { OfficialsView } from '../../../shared/officials.ts';
import type { SettingsView } from '../../../shared/setup.ts';
import { messages } from '../../i18n/index.ts';
import { api } from '../../store/api.ts';
import { useAction, useNotice } from '../../store/hooks.ts';
import { Badge, Button, Field, FormDialog, Loaded, Panel, Problem } from '../../ui/index.ts';
import { linesOf, textOf, useEntries } from '../entries/data.ts';
import { EditButton, Entry, RemoveButton, refuseTaken } from '../entries/parts.tsx';
import { word } from '../entries/words.ts';
import { OfficialToggles } from './Grants.tsx';

const PRESETS: Record<string, AgentView> = {
  'Claude Code': {
    name: 'claude',
    settings: { command: 'npx', args: ['-y', '@agentclientprotocol/claude-agent-acp'] },
  },
  Codex: { name: 'codex', settings: { command: 'npx', args: ['-y', '@agentclientprotocol/codex-acp'] } },
  'Gemini CLI': { name: 'gemini', settings: { command: 'gemini', args: ['--acp'] } },
  OpenCode: { name: 'opencode', settings: { command: 'opencode', args: ['acp'] } },
};

const t = messages({
  title: ['Outside agents', '外部智能体', '外部代理'],
  hint: [
    'A coding agent can serve as an official, on your subscription.',
    '编程智能体可以用您的订阅来担任官员。',
    '程式代理可以用您的訂閱來擔任官員。',
  ],
  caution: [
    'Install it and sign in to it in a terminal first. It gets the same sandbox and draft as commands, with the network and its own login. Where there is no sandbox, it runs with your rights.',
    '请先在终端里安装并登录。它与命令使用同样的沙箱和草稿，另可联网并使用自己的登录信息。没有沙箱时，它以您的权限运行。',
    '請先在終端機裡安裝並登入。它與指令使用同樣的沙箱和草稿，另可連網並使用自己的登入資訊。沒有沙箱時，它以您的權限執行。',
  ],
  other: ['Another ACP agent', '其他 ACP 智能体', '其他 ACP 代理'],
  addTitle: ['Add an agent', '添加智能体', '新增代理'],
  env: ['Variables, one NAME=value a line', '环境变量（每行一个 NAME=value）', '環境變數（每行一個 NAME=value）'],
  envHint: ["It inherits none of the court's keys.", '它不会继承朝廷的任何密钥。', '它不會繼承朝廷的任何金鑰。'],
  folders: ['Its own folders, one a line', '它自己的文件夹（每行一个）', '它自己的資料夾（每行一個）'],
  foldersHint: [
    'Where it keeps its login, which it may read and write. Those of the four usual agents are known.',
    '它存放登录信息的位置，可读可写。四种常见智能体无须填写。',
    '它存放登入資訊的位置，可讀可寫。四種常見代理無須填寫。',
  ],
  badLine: ['"{line}" is not NAME=value.', '“{line}”不是 NAME=value 的形式。', '「{line}」不是 NAME=value 的形式。'],
  check: ['Check', '检查', '檢查'],
  checking: ['Starting…', '启动中…', '啟動中…'],
  ready: ['{agent} is ready.', '{agent} 已就绪。', '{agent} 已就緒。'],
  serves: ['Serves as', '担任', '擔任'],
  makeDefault: ["Make it the court's model", '设为朝廷默认模型', '設為朝廷預設模型'],
  isDefault: ["The court's model", '朝廷默认模型', '朝廷預設模型'],
});

function variableOf(line: string): [string, string] {
  const [, name, value = ''] = /^(?:export\s+)?(\w+)\s*=\s*(.*)$/.exec(line) ?? [];
  if (!name) throw new Error(t('badLine', { line }));
  return [name, value.replace(/^(["'])(.*)\1$/, '$2')];
}

/** With `taken`, the form adds an agent; without, it edits one. */
function AgentForm({ agent, taken, onClose }: { agent: AgentView; taken?: string[]; onClose(): void }): ReactElement {
  const { name, settings } = agent;
  function save(values: FormData): Promise<unknown> {
    const given = textOf(values, 'name') ?? name;
    refuseTaken(given, taken ?? []);
    const [args, variables] = [linesOf(values, 'args'), linesOf(values, 'env').map(variableOf)];
    const env = variables.length > 0 ? Object.fromEntries(variables) : undefined;
    const folders = linesOf(values, 'folders');
    return api('saveAgent', {
      name: given,
      body: {
        ...settings,
        command: textOf(values, 'command') ?? '',
        args,
        env,
        folders: folders.length > 0 ? folders : undefined,
      },
    });
  }
  const variables = Object.entries(settings.env ?? {}).map((pair) => pair.join('='));
  return (
    <FormDialog title={taken ? t('addTitle') : word('editNamed', { name })} submit={save} onClose={onClose}>
      {taken && (
        <Field label={word('name')}>
          <input name="name" required defaultValue={name} />
        </Field>
      )}
      <Field label={word('command')}>
        <input className="entry-code" name="command" required defaultValue={settings.command} />
      </Field>
      <Field label={word('args')}>
        <textarea className="entry-code" name="args" rows={3} defaultValue={settings.args?.join('\n')} />
      </Field>
      <Field label={t('env')} hint={t('envHint')}>
        <textarea className="entry-code" name="env" rows={2} defaultValue={variables.join('\n')} />
      </Field>
      <Field label={t('folders')} hint={t('foldersHint')}>
        <textarea className="entry-code" name="folders" rows={2} defaultValue={settings.folders?.join('\n')} />
      </Field>
    </FormDialog>
  );
}

function Agent({ agent, officials }: { agent: AgentView; officials?: OfficialsView }): ReactElement {
  const { name, settings } = agent;
  const model = AGENT_MODEL + name;
  const isDefault = useNotice<SettingsView>('settings')?.model === model;
  const { run, busy, error } = useAction();
  const [editing, setEditing] = useState(false);
  const [ready, setReady] = useState<{ agent: string }>();
  const setModel = (path: string[], value?: string): Promise<unknown> =>
    api('changeSettings', { body: { edits: [{ path, value }] } });
  const actions = (
    <>
      {!isDefault && (
        <Button small onClick={() => run(() => setModel(['model'], model))}>
          {t('makeDefault')}
        </Button>
      )}
      <Button small disabled={busy} onClick={() => run(async () => setReady(await api('checkAgent', { name })))}>
        {t(busy ? 'checking' : 'check')}
      </Button>
      <EditButton name={name} onClick={() => setEditing(true)} />
      <RemoveButton name={name} remove={() => api('deleteAgent', { name })} />
    </>
  );
  return (
    <Entry name={model} badges={isDefault && <Badge tone="good">{t('isDefault')}</Badge>} actions={actions}>
      <p className="muted entry-code">{[settings.command, ...(settings.args ?? [])].join(' ')}</p>
      <Problem error={error} />
      {ready && !error && !busy && (
        <p className="note tone-good" role="status">
          {t('ready', ready)}
        </p>
      )}
      <OfficialToggles
        legend={t('serves')}
        view={officials}
        isOn={(official) => official.model === model}
        turn={(id, on) => setModel(['officials', id, 'model'], on ? model : undefined)}
      />
      {editing && <AgentForm agent={agent} onClose={() => setEditing(false)} />}
    </Entry>
  );
}

export default function AgentsPage(): ReactElement {
  const agents = useEntries('listAgents');
  const officials = useEntries('listOfficials').data;
  const [adding, setAdding] = useState<AgentView>();
  const presets = Object.entries({ ...PRESETS, [t('other')]: { name: '', settings: { command: '' } } });
  return (
    <Panel title={t('title')} hint={t('hint')}>
      <p className="note tone-warn">{t('caution')}</p>
      <div className="row">
        {presets.map(([label, preset]) => (
          <Button key={label} icon="plus" onClick={() => setAdding(preset)}>
            {label}
          </Button>
        ))}
      </div>
      <Loaded from={agents}>
        {(list) => list.map((agent) => <Agent key={agent.name} agent={agent} officials={officials} />)}
      </Loaded>
      {adding && (
        <AgentForm
          agent={adding}
          taken={agents.data?.map(({ name }) => name) ?? []}
          onClose={() => setAdding(undefined)}
        />
      )}
    </Panel>
  );
}

import { type ReactElement, useState } from 'react';
import { AGENT_MODEL } from '../../../shared/integrations.ts';
import { isOffice, type OfficialSettings, type OfficialsView } from '../../../shared/officials.ts';
import type { SettingsView } from '../../../shared/setup.ts';
import { portraitUrl } from '../../art/portrait.ts';
import { messages } from '../../i18n/index.ts';
import { officialName } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useNotice } from '../../store/hooks.ts';
import { Button, Check, Field, FormDialog, SuggestingInput } from '../../ui/index.ts';
import { textOf, useEntries } from '../entries/data.ts';
import { Group, refuseTaken } from '../entries/parts.tsx';
import { word } from '../entries/words.ts';

const LOOKS_SHOWN = 8;

const t = messages({
  appointTitle: ['Appoint an official', '任命官员', '任命官員'],
  appoint: ['Appoint', '任命', '任命'],
  id: ['Id', '标识', '識別碼'],
  idHint: ['Lower-case letters, digits, - and _', '小写字母、数字、- 和 _', '小寫字母、數字、- 和 _'],
  work: ['Work', '职掌', '職掌'],
  workHint: [
    'One line that tells the chancellor what to send here.',
    '用一句话告诉丞相该把什么交给此人。',
    '用一句話告訴丞相該把什麼交給此人。',
  ],
  instructions: ['Instructions', '指示', '指示'],
  resetHint: ['Empty it to go back to the default.', '清空即恢复默认。', '清空即恢復預設。'],
  model: ['Model', '模型', '模型'],
  modelHint: [
    "provider/model, or agent/NAME for an outside agent. Empty: the court's.",
    '填 provider/model，外部智能体填 agent/名称；留空则用朝廷默认模型。',
    '填 provider/model，外部代理填 agent/名稱；留空則用朝廷預設模型。',
  ],
  tools: ['Tools', '工具', '工具'],
  skills: ['Skills', '技能', '技能'],
  mcpServers: ['MCP servers', 'MCP 服务器', 'MCP 伺服器'],
  look: ['Look', '相貌', '相貌'],
  lookNumber: ['Look {n}', '相貌 {n}', '相貌 {n}'],
  more: ['Other looks', '换一批', '換一批'],
});

interface ChecksProps {
  field: 'tools' | 'skills' | 'mcpServers';
  known: string[] | undefined;
  granted: string[] | undefined;
}

/** What is granted but unknown here, such as a pattern from court.yaml, is listed too, so that saving keeps it. */
function Checks({ field, known = [], granted = [] }: ChecksProps): ReactElement | null {
  const names = [...new Set([...known, ...granted])];
  if (names.length === 0) return null;
  return (
    <Group legend={t(field)}>
      <div className="entry-checks">
        {names.map((name) => (
          <Check key={name} name={field} value={name} defaultChecked={granted.includes(name)}>
            {name}
          </Check>
        ))}
      </div>
    </Group>
  );
}

const newSeeds = (): string[] => Array.from({ length: LOOKS_SHOWN }, () => Math.random().toString(36).slice(2, 8));

function Looks({ first }: { first?: string }): ReactElement {
  const [seeds, setSeeds] = useState(() => [...(first ? [first] : []), ...newSeeds()].slice(0, LOOKS_SHOWN));
  const [chosen, setChosen] = useState(seeds[0] as string);
  return (
    <Group legend={t('look')}>
      <input type="hidden" name="look" value={chosen} />
      <div className="row">
        <div className="entry-faces">
          {seeds.map((seed, index) => (
            <button key={seed} type="button" aria-pressed={seed === chosen} onClick={() => setChosen(seed)}>
              <img
                className="portrait"
                src={portraitUrl('appointee', seed)}
                width={48}
                height={48}
                alt={t('lookNumber', { n: index + 1 })}
              />
            </button>
          ))}
        </div>
        <Button icon="retry" label={t('more')} onClick={() => setSeeds([chosen, ...newSeeds().slice(1)])} />
      </div>
    </Group>
  );
}

interface OfficialFormProps {
  view: OfficialsView;
  /** Absent for an appointment. */
  official?: OfficialsView['officials'][number];
  onClose(): void;
}

export function OfficialForm({ view, official, onClose }: OfficialFormProps): ReactElement {
  const { id = '', settings = {}, defaults = view.appointee } = official ?? {};
  const skills = useEntries('listSkills').data?.filter(({ problem }) => !problem);
  const servers = useEntries('listMcpServers').data;
  const agents = useEntries('listAgents').data ?? [];
  const court = useNotice<SettingsView>('settings');
  const models = [
    court?.model ?? [],
    Object.values(court?.officialModels ?? {}),
    agents.map(({ name }) => AGENT_MODEL + name),
  ];

  const namesOf = (list: { name: string }[] | undefined): string[] | undefined => list?.map(({ name }) => name);

  function save(values: FormData): Promise<unknown> {
    const newId = textOf(values, 'id');
    if (newId)
      refuseTaken(
        newId,
        view.officials.map((other) => other.id),
      );
    // What equals the default stays out of court.yaml, and so follows the default in later versions.
    const own = (field: 'work' | 'instructions'): string | undefined =>
      textOf(values, field) === defaults[field] ? undefined : textOf(values, field);
    const list = (field: ChecksProps['field'], usual: string[] = []): string[] | undefined => {
      const names = values.getAll(field) as string[];
      return names.toSorted().join() === usual.toSorted().join() ? undefined : names;
    };
    const body: OfficialSettings = {
      ...settings,
      name: textOf(values, 'name'),
      work: own('work'),
      instructions: own('instructions'),
      model: textOf(values, 'model'),
      tools: list('tools', defaults.tools),
      skills: list('skills'),
      mcpServers: list('mcpServers'),
      look: textOf(values, 'look'),
    };
    return api('saveOfficial', { id: newId ?? id, body });
  }

  const title = official ? word('editNamed', { name: officialName(id) }) : t('appointTitle');
  return (
    <FormDialog wide title={title} verb={official ? undefined : t('appoint')} submit={save} onClose={onClose}>
      <div className="entry-pair">
        {!official && (
          <Field label={t('id')} hint={t('idHint')}>
            <input
              name="id"
              title={t('idHint')}
              required
              pattern="[a-z][a-z0-9_\-]{0,31}"
              placeholder="astronomer"
              autoCapitalize="none"
            />
          </Field>
        )}
        <Field label={word('name')}>
          <input name="name" defaultValue={settings.name} placeholder={official && officialName(id)} maxLength={40} />
        </Field>
        <Field label={t('model')} hint={t('modelHint')}>
          <SuggestingInput
            name="model"
            defaultValue={settings.model}
            placeholder={court?.model ?? ''}
            values={models.flat()}
          />
        </Field>
      </div>

      <Field label={t('work')} hint={t('workHint')}>
        <input name="work" required={!official} defaultValue={official && (settings.work ?? defaults.work)} />
      </Field>
      <Field label={t('instructions')} hint={isOffice(id) && t('resetHint')}>
        <textarea name="instructions" rows={5} defaultValue={settings.instructions ?? defaults.instructions} />
      </Field>
      <Checks field="tools" known={namesOf(view.tools)} granted={settings.tools ?? defaults.tools} />
      <Checks field="skills" known={namesOf(skills)} granted={settings.skills} />
      <Checks field="mcpServers" known={namesOf(servers)} granted={settings.mcpServers} />
      {!isOffice(id) && <Looks first={official && (settings.look ?? id)} />}
    </FormDialog>
  );
}

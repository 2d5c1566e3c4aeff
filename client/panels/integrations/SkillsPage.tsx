import { type ReactElement, useState } from 'react';
import type { InstalledSkills } from '../../../shared/integrations.ts';
import { oneLine } from '../../../shared/summary.ts';
import { messages } from '../../i18n/index.ts';
import { shipped } from '../../i18n/shipped.ts';
import { translate } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useApi } from '../../store/hooks.ts';
import { navigate } from '../../store/route.ts';
import { Form } from '../../ui/Form.tsx';
import { Badge, Button, Check, Dialog, Field, Loaded, Panel, Problem } from '../../ui/index.ts';
import { textOf, useEntries } from '../entries/data.ts';
import { EditButton, Entry, RemoveButton } from '../entries/parts.tsx';
import type { PageProps } from '../features.ts';
import { Grants } from './Grants.tsx';
import { SkillForm } from './SkillForm.tsx';

const t = messages({
  title: ['Skills', '技能', '技能'],
  hint: [
    'Instructions that an official reads only when a task needs them.',
    '官员只在差事用得上时才翻阅的章法。',
    '官員只在差事用得上時才翻閱的章法。',
  ],
  source: ['Folder or git URL', '文件夹或 git 地址', '資料夾或 git 網址'],
  sourceHint: [
    'Every SKILL.md folder in it is copied. Read a skill before you grant it: officials follow it.',
    '其中每个含 SKILL.md 的文件夹都会被复制。官员会照办，授予前请先过目。',
    '其中每個含 SKILL.md 的資料夾都會被複製。官員會照辦，授予前請先過目。',
  ],
  replace: ['Replace skills of the same name', '覆盖同名技能', '覆寫同名技能'],
  install: ['Install', '安装', '安裝'],
  installed: ['Installed: {names}', '已安装：{names}', '已安裝：{names}'],
  write: ['Write a skill', '新写技能', '新寫技能'],
  read: ['Read', '阅读', '閱讀'],
  bundled: ['Built in', '内置', '內建'],
});

function Installer(): ReactElement {
  const [result, setResult] = useState<InstalledSkills>();
  async function install(values: FormData): Promise<void> {
    const body = { source: textOf(values, 'source') ?? '', replace: values.has('replace') };
    setResult(undefined);
    setResult(await api('installSkills', { body }));
  }
  return (
    <Form submit={install}>
      {({ busy }) => (
        <>
          <Field label={t('source')} hint={t('sourceHint')}>
            <input name="source" required placeholder="https://github.com/anthropics/skills" />
          </Field>
          <div className="row">
            <Button kind="primary" type="submit" disabled={busy}>
              {t('install')}
            </Button>
            <Check name="replace">{t('replace')}</Check>
          </div>
          <Problem error={result?.skipped.map(({ path, reason }) => `${path}: ${translate(reason)}`).join('\n')} />
          {result && (
            <p className="note tone-good" role="status">
              {t('installed', { names: result.installed.join(', ') })}
            </p>
          )}
        </>
      )}
    </Form>
  );
}

function FromMemory({ id }: { id: string }): ReactElement {
  const memory = useApi('getMemory', { id });
  return (
    <Loaded from={memory}>
      {({ text }) => (
        <SkillForm
          draftKey={`memory ${id}`}
          start={{ name: '', description: oneLine(text.trim().split('\n')[0] ?? ''), body: text }}
          onClose={() => navigate('settings', 'skills')}
        />
      )}
    </Loaded>
  );
}

function Editor({ name, onClose }: { name: string; onClose(): void }): ReactElement {
  return (
    <Loaded from={useApi('getSkill', { name })}>
      {(skill) => <SkillForm draftKey={`skill ${name}`} was={name} start={skill} onClose={onClose} />}
    </Loaded>
  );
}

function Reader({ name, onClose }: { name: string; onClose(): void }): ReactElement {
  const skill = useApi('getSkill', { name });
  return (
    <Dialog wide title={name} onClose={onClose}>
      <Loaded from={skill}>
        {({ body, files }) => (
          <>
            {/* As written: rendering would hide comments that the official still reads. */}
            <pre>{body}</pre>
            {files.length > 0 && <small className="muted verbatim">{files.join('\n')}</small>}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

/** `#/settings/skills/from/MEMORY` offers to save that memory as a skill. */
export default function SkillsPage({ path: [verb, memory] }: PageProps): ReactElement {
  const skills = useEntries('listSkills');
  const officials = useEntries('listOfficials').data;
  const [writing, setWriting] = useState(false);
  const [reading, setReading] = useState<string>();
  const [editing, setEditing] = useState<string>();
  const write = (
    <Button data-command="write-skill" icon="edit" onClick={() => setWriting(true)}>
      {t('write')}
    </Button>
  );
  return (
    <Panel title={t('title')} hint={t('hint')} actions={write}>
      <Installer />
      <Loaded from={skills}>
        {(list) =>
          list.map(({ name, description, bundled, problem }) => (
            <Entry
              key={name}
              name={name}
              badges={bundled && <Badge>{t('bundled')}</Badge>}
              actions={
                <>
                  {!problem && (
                    <Button small onClick={() => setReading(name)}>
                      {t('read')}
                    </Button>
                  )}
                  {!problem && <EditButton name={name} onClick={() => setEditing(name)} />}
                  {!bundled && <RemoveButton name={name} remove={() => api('deleteSkill', { name })} />}
                </>
              }
            >
              <p className="entry-excerpt">{shipped(description)}</p>
              {problem ? <Problem error={problem} /> : <Grants view={officials} kind="skills" name={name} />}
            </Entry>
          ))
        }
      </Loaded>
      {writing && <SkillForm draftKey="new" onClose={() => setWriting(false)} />}
      {editing && <Editor name={editing} onClose={() => setEditing(undefined)} />}
      {verb === 'from' && memory && <FromMemory id={memory} />}
      {reading && <Reader name={reading} onClose={() => setReading(undefined)} />}
    </Panel>
  );
}

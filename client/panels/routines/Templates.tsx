import { type ReactElement, useState } from 'react';
import type { TemplateView } from '../../../shared/routines.ts';
import type { Template } from '../../../shared/settings/routines.ts';
import { messages } from '../../i18n/index.ts';
import { officialName } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { currentProject } from '../../store/projects.ts';
import { navigate } from '../../store/route.ts';
import { Badge, Button, Empty, FormDialog, Loaded, Panel } from '../../ui/index.ts';
import { useEntries } from '../entries/data.ts';
import { EditButton, Entry, RemoveButton } from '../entries/parts.tsx';
import { word } from '../entries/words.ts';
import { BadgeUnlessOwn, useOwn } from '../projects/belonging.tsx';
import { BlanksForm } from './BlanksForm.tsx';
import { EdictFields, type Edited, saveEdited } from './EdictFields.tsx';

const t = messages({
  title: ['Templates', '模板', '範本'],
  hint: ['Edicts with blanks to fill in.', '留有空格、填好即可颁下的圣旨。', '留有空格、填好即可頒下的聖旨。'],
  add: ['New template', '新建模板', '新增範本'],
  blanks: [
    'Write a blank as {{topic}}, or with a default as {{language | English}}.',
    '空格写作 {{主题}}，带默认值则写作 {{语言|英文}}。',
    '空格寫作 {{主題}}，帶預設值則寫作 {{語言|英文}}。',
  ],
  use: ['Use', '使用', '使用'],
  issue: ['Issue', '颁旨', '頒旨'],
  none: ['No template yet', '还没有模板', '還沒有範本'],
  tryExample: ['Start from an example', '从示例开始', '從範例開始'],
  exampleName: ['Translate a file', '翻译文件', '翻譯檔案'],
  example: [
    'Translate {{file}} into {{language | Chinese}} and save it beside the original.',
    '把 {{文件}} 译成{{语言|英文}}，存在原文旁边。',
    '把 {{檔案}} 譯成{{語言|英文}}，存在原文旁邊。',
  ],
});

export function Templates(): ReactElement {
  const templates = useEntries('listTemplates');
  const [shown, toggle] = useOwn(templates.data, ({ project }) => project);
  const [edited, setEdited] = useState<Edited<Template>>();
  const [used, setUsed] = useState<TemplateView>();
  const begin = (name: string, text: string): void =>
    setEdited({
      name,
      settings: { text },
      project: currentProject(),
      taken: templates.data?.map((template) => template.name) ?? [],
    });
  const issue = async (name: string, values: Record<string, string>): Promise<void> =>
    navigate('memorials', (await api('issueTemplate', { name, body: { values, workspace: currentProject() } })).id);
  const add = (
    <Button data-command="new-template" icon="plus" onClick={() => begin('', '')}>
      {t('add')}
    </Button>
  );
  const card = (template: TemplateView): ReactElement => (
    <Entry
      key={template.name}
      name={template.name}
      badges={
        <>
          <BadgeUnlessOwn path={template.project} />
          {template.settings.official && <Badge>{officialName(template.settings.official)}</Badge>}
        </>
      }
      actions={
        <>
          <Button data-command={`use ${template.name}`} small kind="primary" onClick={() => setUsed(template)}>
            {t('use')}
          </Button>
          <EditButton name={template.name} onClick={() => setEdited(template)} />
          <RemoveButton name={template.name} remove={() => api('deleteTemplate', { name: template.name })} />
        </>
      }
    >
      <p className="entry-excerpt">{template.settings.text}</p>
    </Entry>
  );
  return (
    <Panel
      title={t('title')}
      hint={t('hint')}
      actions={
        <>
          {toggle}
          {add}
        </>
      }
    >
      <Loaded from={templates}>
        {() =>
          shown.length > 0 ? (
            <div className="entry-cards">{shown.map(card)}</div>
          ) : (
            <Empty official="rites" title={t('none')}>
              <Button onClick={() => begin(t('exampleName'), t('example'))}>{t('tryExample')}</Button>
            </Empty>
          )
        }
      </Loaded>
      {edited && (
        <FormDialog
          wide
          title={edited.taken ? t('add') : word('editNamed', { name: edited.name })}
          submit={(values) => saveEdited('saveTemplate', edited, values)}
          onClose={() => setEdited(undefined)}
        >
          <EdictFields edited={edited} hint={t('blanks')} />
        </FormDialog>
      )}
      {used && (
        <BlanksForm
          template={used}
          verb={t('issue')}
          submit={(values) => issue(used.name, values)}
          onClose={() => setUsed(undefined)}
        />
      )}
    </Panel>
  );
}

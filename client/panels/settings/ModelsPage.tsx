import type { ReactElement } from 'react';
import type { SettingsView } from '../../../shared/setup.ts';
import { officialName } from '../../i18n/words.ts';
import { useCourt, useNotice } from '../../store/hooks.ts';
import { Field, Loading, Panel } from '../../ui/index.ts';
import { LastTest } from './connection.tsx';
import { KeyRow } from './KeyRow.tsx';
import { ModelChooser } from './ModelChooser.tsx';
import { ProviderList } from './ProviderList.tsx';
import { SaveForm, saveChanges } from './SaveForm.tsx';
import { t } from './words.ts';

export default function ModelsPage(): ReactElement {
  const settings = useNotice<SettingsView>('settings');
  const roster = useCourt((state) => state.roster);
  if (!settings) return <Loading />;
  const { model, officialModels, embeddings, keys } = settings;
  return (
    <>
      <Panel title={t('courtModel')} hint={model ? t('inUse', { model }) : undefined}>
        <LastTest />
        <ModelChooser settings={settings} />
      </Panel>
      <ProviderList settings={settings} />
      <Panel title={t('officials')} hint={t('officialsHint')}>
        <SaveForm save={saveChanges}>
          <div className="grid">
            <Field key={model} label={t('courtModel')}>
              <input name="model" spellCheck={false} defaultValue={model ?? ''} />
            </Field>
            {roster.map(({ id }) => (
              <Field key={`${id} ${officialModels[id]}`} label={officialName(id)}>
                <input
                  name={`officials.${id}.model`}
                  spellCheck={false}
                  defaultValue={officialModels[id]}
                  placeholder={model ?? ''}
                />
              </Field>
            ))}
            <Field key={embeddings} label={t('embeddings')} hint={t('embeddingsHint')}>
              <input name="embeddings" spellCheck={false} defaultValue={embeddings} />
            </Field>
          </div>
        </SaveForm>
      </Panel>
      {keys.length > 0 && (
        <Panel title={t('keys')} hint={t('keysHint')}>
          {keys.map(({ name, source }) => (
            <KeyRow key={name} name={name} source={source} />
          ))}
        </Panel>
      )}
    </>
  );
}

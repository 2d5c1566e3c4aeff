import { fact } from '../../shared/facts/index.ts';
import { AGENT_MODEL } from '../../shared/integrations.ts';
import type { Settings } from '../../shared/settings/index.ts';
import { splitModelName } from '../../shared/vendors.ts';
import { CourtError, causeOf, ToldError } from '../errors.ts';
import { entryOf } from '../settings/entries.ts';
import { providerSettingsOf } from './provider.ts';

/** Whether the provider has such a model, only a call can tell. */
export function checkModel({ agents, providers }: Settings, name: string): void {
  try {
    if (name.startsWith(AGENT_MODEL)) {
      entryOf(agents, name.slice(AGENT_MODEL.length), 'agent');
      return;
    }
    const { provider, id } = splitModelName(name);
    if (providerSettingsOf(provider, providers).kind !== 'embedded' && !id)
      throw new ToldError(fact('noModelNamed', { name, provider }));
  } catch (error) {
    throw new CourtError('bad_input', causeOf(error));
  }
}

const modelsIn = ({ model, officials }: Settings): string[] =>
  [model, ...Object.values(officials).map((official) => official.model)].filter((name) => name !== undefined);

/** A name that was wrong before does not stand in the way of another change. */
export function checkNewModels(before: Settings, after: Settings): void {
  const known = modelsIn(before);
  for (const name of modelsIn(after)) if (!known.includes(name)) checkModel(after, name);
}

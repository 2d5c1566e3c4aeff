import { shipped } from '../../i18n/shipped.ts';
import { api } from '../../store/api.ts';
import { navigate } from '../../store/route.ts';
import type { Command } from '../features.ts';
import { t } from './words.ts';

export async function protocolCommands(): Promise<Command[]> {
  return (await api('listProtocols')).map(({ id, name }) => ({
    label: shipped(name),
    hint: t('protocol'),
    keywords: id,
    run: () => navigate('protocols', id),
  }));
}

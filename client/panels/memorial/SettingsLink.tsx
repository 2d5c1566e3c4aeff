import type { ReactNode } from 'react';
import type { ModelErrorKind } from '../../../shared/events/core.ts';
import { href } from '../../store/route.ts';
import { t } from './words.ts';

const MENDED_IN_SETTINGS: ModelErrorKind[] = ['not_configured', 'bad_key', 'unknown_model', 'unreachable'];

/** Leads to the model settings, if that is where the fault is mended. */
export function SettingsLink({ fault }: { fault?: ModelErrorKind }): ReactNode {
  return fault && MENDED_IN_SETTINGS.includes(fault) && <a href={href('settings', 'models')}>{t('modelSettings')}</a>;
}

import { fact, type Sentence } from '../../../shared/facts/index.ts';
import { causeOf, ToldError } from '../../errors.ts';

/** Why a program did not start or an address did not answer, in words that can be translated. */
export function faultOf(error: unknown): Sentence {
  const { code, path, cause, name } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' && path) return fact('programNotFound', { path });
  if (name === 'TimeoutError') return fact('mcpSlow');
  if (error instanceof ToldError || !(cause instanceof Error)) return causeOf(error);
  return fact('mcpUnreachable', { text: cause.message || (cause as NodeJS.ErrnoException).code });
}

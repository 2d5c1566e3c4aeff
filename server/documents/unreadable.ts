import { fact } from '../../shared/facts/index.ts';
import { CourtError, causeOf } from '../errors.ts';
import { extensionOf, MAX_ARCHIVE } from './formats.ts';

/** A file that cannot be read, for a cause that its owner can act on. Any other failure of a reader means damage. */
export class Unreadable extends Error {
  constructor(readonly why: 'locked' | 'expands' | 'otherFormat') {
    super(why);
  }
}

/** What the user is told of a reader's failure. */
export function refusalOf(error: unknown, path: string): CourtError {
  if (error instanceof CourtError) return error;
  const format = extensionOf(path).toUpperCase();
  const sentences = {
    locked: fact('documentLocked', { path }),
    expands: fact('documentExpands', { path, ...MAX_ARCHIVE }),
    otherFormat: fact('documentMisnamed', { path, format }),
  };
  const damaged = fact('documentDamaged', { path, format, cause: causeOf(error) });
  return new CourtError('bad_input', error instanceof Unreadable ? sentences[error.why] : damaged);
}

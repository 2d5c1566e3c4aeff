import type { Call } from '../../shared/memorial.ts';

const subjectOf = (binds = ''): string | undefined => binds.split('\n')[0];

/** False if what the call's approval showed has changed. An edit that turns the call to other files is the emperor's own word. */
export function stillBinds({ approval, editedArgs, drafted }: Call, binds: string | undefined): boolean {
  const shown = approval?.binds ?? binds;
  return shown === binds || (editedArgs !== undefined && !drafted && subjectOf(shown) !== subjectOf(binds));
}

import { type ReactElement, type ReactNode, useCallback } from 'react';
import { isWebAddress, sourcesAt } from '../../../shared/addresses.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import { href } from '../../store/route.ts';
import { CitationContext } from '../../ui/Markdown.tsx';

/** Within it, a citation of something that the memorial has read opens the copy. */
export function Citing({ memorial, children }: { memorial?: Memorial; children: ReactNode }): ReactElement {
  const { id = '', sources } = memorial ?? {};
  const placeOf = useCallback(
    (address: string, quote?: string) => {
      // A plain link to a file points at the file itself.
      const cites = quote || isWebAddress(address) || address.startsWith('memory:');
      if (!cites || sourcesAt({ sources }, address).length === 0) return undefined;
      return href('memorials', id, 'sources', address, ...(quote ? [quote] : []));
    },
    [id, sources],
  );
  return <CitationContext value={placeOf}>{children}</CitationContext>;
}

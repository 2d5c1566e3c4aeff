import { fact } from '../../../shared/facts/index.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import type { Court } from '../../court.ts';
import type { Assessment } from '../../kernel/ports.ts';
import { isKnown } from '../../web/known.ts';

/** Asks only about an address that could carry something out. Throws for one that may not be reached at all. */
export function assessAddress({ network }: Court, memorial: Memorial, address: string): Assessment {
  const url = network.checkedUrl(memorial.id, address);
  if (network.served(memorial.id, url) || isKnown(memorial, url)) return { risk: 'low' };
  return { risk: 'high', reason: fact('sendsRequest', { host: url.host }), preview: { kind: 'url', text: url.href } };
}

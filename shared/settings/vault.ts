import { z } from 'zod';

export const vaultSettings = {
  /** How much of the vault an assignment is given unasked. 0 leaves only `search_memory`. */
  recallTokens: z.int().nonnegative().default(1000),
};

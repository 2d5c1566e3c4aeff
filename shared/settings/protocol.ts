import { z } from 'zod';

export const protocolSettings = {
  /** The model, as `provider/model`, that serves a `backend` named in a protocol. Others get the court's model. */
  backends: z.record(z.string(), z.string()).default({}),
};

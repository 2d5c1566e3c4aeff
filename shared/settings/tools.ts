import { z } from 'zod';

export const MAX_COMMAND_SECONDS = 3600;

export const toolSettings = {
  commands: z
    .strictObject({
      /** Without the sandbox, rules do not apply and every command is asked for. */
      sandbox: z.boolean().default(true),
      /** With `effects`, a command on a draft runs unasked, and only some of its changes wait. */
      ask: z.enum(['effects', 'always']).default('effects'),
      timeoutSeconds: z.number().positive().max(MAX_COMMAND_SECONDS).default(300),
      /** Names of further environment variables that commands may see. */
      variables: z.array(z.string()).default([]),
      /** Files and folders besides the workspace that commands may read, with any keys in them. */
      readable: z.array(z.string()).default([]),
      /** Folders besides the workspace that commands may write to, such as a build cache. */
      writable: z.array(z.string()).default([]),
    })
    .prefault({}),
  undo: z
    .strictObject({
      /** Absent, the versions that undo needs are kept until their memorial is deleted. */
      keepDays: z.int().positive().optional(),
    })
    .prefault({}),
};

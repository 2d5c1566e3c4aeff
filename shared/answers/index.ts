import type { z } from 'zod';
import { channelShapes } from './channels.ts';
import { commonShapes } from './common.ts';
import { documentShapes } from './documents.ts';
import { edictShapes } from './edicts.ts';
import { eventShapes } from './events.ts';
import { integrationShapes } from './integrations.ts';
import { officialShapes } from './officials.ts';
import { projectShapes } from './projects.ts';
import { protocolShapes } from './protocols.ts';
import { replayShapes } from './replay.ts';
import { reviewShapes } from './review.ts';
import { routineShapes } from './routines.ts';
import { setupShapes } from './setup.ts';
import { toolShapes } from './tools.ts';
import { vaultShapes } from './vault.ts';
import { webShapes } from './web.ts';

/**
 * What the HTTP API answers, by the names that the OpenAPI description gives them. Only that description loads this
 * folder. Everything else imports types from it, which keeps it out of the page's bundle and the server's start-up.
 */
export const shapes = {
  ...commonShapes,
  ...edictShapes,
  ...eventShapes,
  ...toolShapes,
  ...documentShapes,
  ...projectShapes,
  ...webShapes,
  ...reviewShapes,
  ...replayShapes,
  ...protocolShapes,
  ...vaultShapes,
  ...setupShapes,
  ...officialShapes,
  ...integrationShapes,
  ...routineShapes,
  ...channelShapes,
};

export type ShapeName = keyof typeof shapes;
export type Shape<Name extends ShapeName> = z.infer<(typeof shapes)[Name]>;

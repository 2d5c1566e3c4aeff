import type { Shape } from '../answers/index.ts';

export type Finding = Shape<'Finding'>;
export type Checked = Shape<'CheckedProtocol'>;
export type ProtocolEntry = Shape<'ProtocolEntry'>;
export type ProtocolText = Shape<'ProtocolText'>;
export type Emitted = Shape<'Emitted'>;

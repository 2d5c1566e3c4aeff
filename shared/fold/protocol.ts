import type { Reducers } from './steps.ts';

export type ProtocolState = Record<string, never>;

export const protocolReducers: Reducers = {};

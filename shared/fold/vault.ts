import type { Reducers } from './steps.ts';

export const vaultReducers: Reducers = {};

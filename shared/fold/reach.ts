import type { Reducers } from './steps.ts';

export const reachReducers: Reducers = {};

import type { Reducers } from './steps.ts';

export type ReviewState = Record<string, never>;

export const reviewReducers: Reducers = {};

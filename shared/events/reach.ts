export const reachEvents = {};

export const reachSettings = {};

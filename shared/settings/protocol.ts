export const protocolSettings = {};

export const protocolEvents = {};

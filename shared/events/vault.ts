export const vaultEvents = {};

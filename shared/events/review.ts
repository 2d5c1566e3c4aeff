export const reviewEvents = {};

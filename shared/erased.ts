/** Stands where text was erased. It is apart from the schemas, which the page must not load. */
export const ERASED = '[erased]';

export const button = (within, name: string) => within.getByRole('button', { name, exact: true });
export const card = (page, name: string) => page.getByRole('article', { name, exact: true });

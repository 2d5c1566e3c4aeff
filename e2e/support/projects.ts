import { basename } from 'node:path';
import { expect } from '@playwright/test';
import { button } from './locators.ts';

export const projectButton = (page) => page.getByRole('button', { name: /^Project: / });

export async function openProject(page, path: string) {
  await projectButton(page).click();
  await button(page, 'Open a folder').click();
  await page.getByLabel('Type a name or a path').fill(path);
  await button(page, `Open ${basename(path)}`).click();
  await expect(projectButton(page)).toHaveText(basename(path));
}

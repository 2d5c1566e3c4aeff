import { execSync } from 'node:child_process';
import { chromiumOnPath } from './chromium.ts';

if (!chromiumOnPath()) execSync('npx playwright install chromium', { stdio: 'inherit' });

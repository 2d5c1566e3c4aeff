import { packageVersion } from '../package.ts';

/** How the court names itself to MCP servers and ACP agents. */
export const CLIENT_INFO = { name: 'vermilion', version: packageVersion() };

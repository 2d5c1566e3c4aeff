/** A project is a workspace folder. */
export interface Project {
  path: string;
  name: string;
}

/** The last part of the folder's path. */
export const projectName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;

import { type Dirent, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Need } from '../../../shared/muster.ts';
import { type Evidence, toolsNamedIn } from './needs.ts';

/** Files that list a project's dependencies. */
const MANIFEST =
  /^(package\.json|pyproject\.toml|requirements.*\.txt|go\.mod|cargo\.toml|gemfile|pom\.xml|build\.gradle(\.kts)?|composer\.json|pubspec\.yaml)$/i;
const LARGEST_MANIFEST = 256 * 1024;

/** Files and folders that tell by their name alone. */
const LANDMARKS: [RegExp, Need][] = [
  [/^(dockerfile|(docker-)?compose\.ya?ml|.*\.tf|k8s|helm|chart\.yaml)$/i, 'deployment'],
  [/^(migrations|prisma|.*\.sql)$/i, 'database'],
  [/^(tests?|e2e|__tests__)$/i, 'testing'],
  [/^(android|ios|.*\.xcodeproj)$/i, 'mobile'],
  [/^index\.html$/i, 'frontend'],
  [/^(openapi|swagger)\.(ya?ml|json)$/i, 'api'],
  [/\.ipynb$/i, 'data-ml'],
];

function listedIn(workspace: string, { name }: Dirent): [Need, string][] {
  const path = join(workspace, name);
  if (statSync(path).size > LARGEST_MANIFEST) return [];
  return [...toolsNamedIn(readFileSync(path, 'utf8'))].map(([need, word]) => [need, `${word} in ${name}`]);
}

/** What the top of the workspace says it is built with. One that cannot be read says nothing. */
export function stackOf(workspace: string): Evidence {
  try {
    const entries = readdirSync(workspace, { withFileTypes: true });
    const landmarks = entries.flatMap(({ name }) =>
      LANDMARKS.filter(([pattern]) => pattern.test(name)).map(([, need]): [Need, string] => [need, name]),
    );
    const manifests = entries.filter((entry) => entry.isFile() && MANIFEST.test(entry.name));
    return new Map([...landmarks, ...manifests.flatMap((entry) => listedIn(workspace, entry))]);
  } catch {
    return new Map();
  }
}

import { fact, type Sentence } from '../../shared/facts/index.ts';

const DOTENV = /(^|\/)(\.env(\.[^/]*)?|[^/]*\.env|\.envrc|\.dev\.vars)$/i;
const DOTENV_SAMPLE = /\.(example|sample|template|dist)$/i;
const CREDENTIALS =
  /(^|\/)(\.(ssh|aws|gnupg|kube|docker|azure)\/.*|\.(npmrc|netrc|pypirc|pgpass|git-credentials)|id_(rsa|dsa|ecdsa|ed25519)|credentials(\.json)?|[^/]*\.(pem|key|p12|pfx))$/i;
const VERSION_CONTROL = /(^|\/)\.(git|hg|svn|jj)(\/|$)/i;
const RUN_BY_OTHERS =
  /(^|\/)(\.(husky|githooks|vscode|idea|claude|devcontainer|circleci|github\/workflows)\/.*|\.(bashrc|bash_profile|zshrc|zshenv|zprofile|profile|gitconfig|gitmodules|mcp\.json|gitlab-ci\.yml|pre-commit-config\.yaml))$/i;

export function isDotenv(path: string): boolean {
  return DOTENV.test(path) && !DOTENV_SAMPLE.test(path);
}

export function holdsCredentials(path: string): boolean {
  return CREDENTIALS.test(path);
}

/** Why a change to this path needs the emperor, if it does. */
export function sensitivity(path: string): Sentence | undefined {
  if (VERSION_CONTROL.test(path)) return fact('versionControl', { path });
  if (isDotenv(path) || holdsCredentials(path)) return fact('holdsKeys', { path });
  if (RUN_BY_OTHERS.test(path)) return fact('runByOthers', { path });
  return undefined;
}

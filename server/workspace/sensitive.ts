const DOTENV = /(^|\/)(\.env([._~-][^/]*)?|[^/]*\.env|\.envrc|\.flaskenv|\.dev\.vars)$/i;
const DOTENV_SAMPLE = /\.(example|sample|template|dist)$/i;
const CREDENTIALS =
  /(^|\/)(\.(ssh|aws|gnupg|kube|docker|azure|password-store|config\/(gh|gcloud|rclone)|local\/share\/keyrings)\/.*|\.(claude\.json|claude\/\.credentials\.json|codex\/auth\.json|gemini\/oauth_creds\.json|cargo\/credentials\.toml|streamlit\/secrets\.toml)|\.(npmrc|netrc|pypirc|pgpass|git-credentials)|id_(rsa|dsa|ecdsa|ed25519)|credentials(\.json)?|[^/]*\.(pem|key|p12|pfx))$/i;
const RUN_BY_OTHERS =
  /(^|\/)(\.(husky|githooks|vscode|idea|claude|devcontainer|circleci|github\/workflows|local\/bin|cargo\/bin|config\/(autostart|systemd|fish|git))\/.*|Library\/LaunchAgents\/.*|\.(bashrc|bash_(profile|login|logout|aliases)|zshrc|zshenv|zprofile|zlogin|xprofile|profile|gitconfig|gitmodules|mcp\.json|gitlab-ci\.yml|pre-commit-config\.yaml)|\.git\/((modules|worktrees)\/.+\/)?(hooks\/.*(?<!\.sample)|config(\.worktree)?|commondir))$/i;

export const REPOSITORIES = new Set(['.git', '.hg', '.svn', '.jj']);

/** A version that was put beside a file holds what that file does. */
const ownName = (path: string): string => path.replace(/\.conflict-\w{6}$/, '');

export function isDotenv(path: string): boolean {
  return DOTENV.test(ownName(path)) && !DOTENV_SAMPLE.test(ownName(path));
}

export function holdsCredentials(path: string): boolean {
  return CREDENTIALS.test(ownName(path));
}

/** Why a change to this path needs the emperor, if it does. */
export function sensitivity(path: string): 'keys' | 'programs' | 'history' | undefined {
  if (RUN_BY_OTHERS.test(path)) return 'programs';
  if (
    path
      .toLowerCase()
      .split('/')
      .some((name) => REPOSITORIES.has(name))
  )
    return 'history';
  return isDotenv(path) || holdsCredentials(path) ? 'keys' : undefined;
}

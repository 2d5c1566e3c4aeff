import { TOOLCHAIN_VARIABLES } from '../sandbox/places.ts';

/** What programs need to find themselves and speak the user's language. Anything else may be a key. */
const PASSED = new Set([
  ...TOOLCHAIN_VARIABLES,
  ...`HOME USER LOGNAME SHELL LANG LANGUAGE TZ TMPDIR TEMP TMP GOPATH CARGO_HOME DEVELOPER_DIR SDKROOT SYSTEMROOT SYSTEMDRIVE
  WINDIR COMSPEC PATHEXT USERPROFILE USERNAME APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES`.split(/\s+/),
]);

/** An environment that holds no key, for any program that the court starts. */
export function commandEnvironment(further: readonly string[] = []): Record<string, string> {
  const passed = Object.entries(process.env).filter(
    ([name]) => PASSED.has(name.toUpperCase()) || name.startsWith('LC_') || further.includes(name),
  );
  return Object.fromEntries(passed) as Record<string, string>;
}

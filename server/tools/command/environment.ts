/** What programs need to find themselves and speak the user's language. Anything else may be a key. */
const PASSED = new Set(
  `PATH HOME USER LOGNAME SHELL LANG LANGUAGE TZ TMPDIR TEMP TMP SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS
  JAVA_HOME GOPATH GOROOT CARGO_HOME RUSTUP_HOME VIRTUAL_ENV CONDA_PREFIX PYENV_ROOT PYTHONPATH NVM_DIR VOLTA_HOME
  PNPM_HOME GEM_HOME GEM_PATH DOTNET_ROOT ANDROID_HOME LD_LIBRARY_PATH PKG_CONFIG_PATH DEVELOPER_DIR SDKROOT
  SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT USERPROFILE USERNAME APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES`.split(
    /\s+/,
  ),
);

/** An environment that holds no key, for any program that the court starts. */
export function commandEnvironment(further: readonly string[] = []): Record<string, string> {
  const passed = Object.entries(process.env).filter(
    ([name]) => PASSED.has(name.toUpperCase()) || name.startsWith('LC_') || further.includes(name),
  );
  return Object.fromEntries(passed) as Record<string, string>;
}

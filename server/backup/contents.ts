/** What belongs to this machine or to the user, earlier backups included. A backup leaves it out and a restore leaves it alone. */
const STAYS =
  /^(models|workspace|programs|caches|versions\.key|token|keys\.env|\.env|court\.lock|court\.address|backup\..*|restore\..*|before-restore-.*|backups|.*\.tar\.gz|.*\.tgz)$/;
/** What is made again from the journal, and the journal's own files, which are copied as one snapshot instead. */
const DERIVED = /^(mirrors|drafts|memorials\.sealed|vault\.db.*|court\.db.*)$/;

/** For a name directly inside the data folder. */
export function isReplacedByRestore(name: string): boolean {
  return !STAYS.test(name);
}

export function isCopiedAsItIs(name: string): boolean {
  return !STAYS.test(name) && !DERIVED.test(name);
}

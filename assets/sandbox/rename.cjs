// Loaded into Node in a draft, so that renaming a folder works as it does elsewhere. See lift-folder.
const fs = require('node:fs');

/** False unless the overlay was in the way, and now is not. */
function lifted(error, from) {
  if (error?.code !== 'EXDEV' || !fs.lstatSync(from, { throwIfNoEntry: false })?.isDirectory()) return false;
  return require('node:child_process').spawnSync(`${__dirname}/lift-folder`, [error.path]).status === 0;
}

const { rename, renameSync } = fs;
const promised = fs.promises.rename;

fs.renameSync = (from, to) => {
  try {
    renameSync(from, to);
  } catch (error) {
    if (!lifted(error, from)) throw error;
    renameSync(from, to);
  }
};
fs.rename = (from, to, done) =>
  rename(from, to, (error) => (lifted(error, from) ? rename(from, to, done) : done(error)));
fs.promises.rename = (from, to) =>
  promised(from, to).catch((error) => (lifted(error, from) ? promised(from, to) : Promise.reject(error)));

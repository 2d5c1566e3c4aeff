import { accessSync, constants, existsSync, mkdirSync, realpathSync, statfsSync, statSync } from 'node:fs';
import { inEnglish } from '../../shared/facts/index.ts';
import { AGENT_MODEL } from '../../shared/integrations.ts';
import { splitModelName } from '../../shared/vendors.ts';
import { messageOf } from '../errors.ts';
import type { Model } from '../kernel/ports.ts';
import { gigabytes, modelFileOf } from '../models/embedded/files.ts';
import { Models } from '../models/index.ts';
import { probe } from '../models/probe.ts';
import { SettingsStore } from '../settings/store.ts';
import type { Fleet } from '../workers/examine.ts';

interface Outcome {
  verdict: 'ok' | 'warn' | 'fail';
  text: string;
}
export type Finding = Outcome & { subject: string };

const LOW_DISK_BYTES = 500e6;
const ok = (text: string): Outcome => ({ verdict: 'ok', text });
const warn = (text: string): Outcome => ({ verdict: 'warn', text });

/** A check fails by throwing. */
async function check(subject: string, run: () => Outcome | Promise<Outcome>): Promise<Finding> {
  try {
    return { subject, ...(await run()) };
  } catch (error) {
    return { subject, verdict: 'fail', text: messageOf(error) };
  }
}

function checkNode(): Outcome {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    throw new Error(`${process.version} is too old. Install 20.19 or later.`);
  return ok(process.version);
}

async function checkSqlite(): Promise<Outcome> {
  try {
    const { default: Database } = await import('better-sqlite3');
    const db = new Database(':memory:');
    const version = db.prepare('SELECT sqlite_version()').pluck().get();
    db.close();
    return ok(String(version));
  } catch (error) {
    throw new Error(`${messageOf(error)}\nRun "npm rebuild better-sqlite3".`);
  }
}

function checkHome(home: string): Outcome {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  accessSync(home, constants.W_OK);
  const { bavail, bsize } = statfsSync(home);
  const text = `${home}, ${gigabytes(bavail * bsize)} free`;
  return bavail * bsize < LOW_DISK_BYTES ? warn(`${text}. The court stops when the journal cannot grow.`) : ok(text);
}

async function checkJournal(path: string): Promise<Outcome> {
  if (!existsSync(path)) return ok('none yet');
  const verdict = (await import('../journal/verify.ts')).verifyJournal(path);
  if (!verdict.ok) throw new Error(verdict.message);
  return ok(`${verdict.events} events, and the chain holds`);
}

function checkSettings({ problem, file, keys }: SettingsStore): Outcome {
  if (problem) throw new Error(inEnglish(problem));
  const [saved] = keys.files;
  const exposed = process.platform !== 'win32' && (statSync(saved, { throwIfNoEntry: false })?.mode ?? 0) & 0o077;
  if (exposed) return warn(`other users can read ${saved}. Run chmod 600 on it.`);
  return ok(existsSync(file) ? file : `the defaults; there is no ${file}`);
}

async function checkSandbox({ home, current: { commands } }: SettingsStore): Promise<Outcome> {
  const { commandMode, lackOf } = await import('../workspace/sandbox/mode.ts');
  const { ownWorkspace } = await import('../home.ts');
  const found = commandMode({ home: realpathSync(home), workspace: ownWorkspace(home) }, commands.sandbox);
  const asked =
    commands.ask === 'always'
      ? 'each is asked for first, as commands.ask says'
      : 'only some of their effects wait for you';
  if (found.mode === 'draft' && found.oldBubblewrap)
    return warn(
      'works, with drafts. This bubblewrap is older than 0.11, so commands are asked for first, unless they only read.',
    );
  if (found.mode === 'draft') return ok(`works. Commands run on a draft, and ${asked}`);
  const why = inEnglish(lackOf(found));
  if (found.mode === 'sandbox')
    return warn(`works, but has no drafts, because ${why}. Commands are asked for first, unless they only read.`);
  return warn(`none, because ${why}. Every command is asked for, and runs with your own rights.`);
}

async function checkModel(
  settings: SettingsStore,
  models: Models,
  name: string | undefined,
  call: boolean,
): Promise<Outcome> {
  const model = models.model(name);
  const provider = models.provider(model.provider);
  const source = provider.apiKeyEnv && settings.keys.sourceOf(provider.apiKeyEnv);
  const key = source ? `; key ${provider.apiKeyEnv} (${source})` : '';
  if (provider.kind === 'embedded') await modelFileOf(settings.home, provider, splitModelName(name ?? '').id);
  if (provider.kind === 'embedded' && models.runtime.state.status !== 'ready')
    return warn('its engine is not fetched yet. Run "vermilion download --engine".');
  return tryModel(model, call, key);
}

async function tryModel(model: Model, call: boolean, remark: string): Promise<Outcome> {
  if (!call) return ok(`not called${remark}`);
  const { ms, callsTools } = await probe(model);
  if (callsTools) return ok(`called a tool in ${ms} ms${remark}`);
  return warn('answered, but did not make the tool call it was asked for. Choose a model with tool calling.');
}

/** With a queue, the providers and keys that count are the workers'. */
async function* examineFleet(
  settings: SettingsStore,
  names: (string | undefined)[],
  call: boolean,
): AsyncGenerator<Finding> {
  let fleet: Fleet | undefined;
  yield await check('Queue', async () => {
    fleet = await (await import('../workers/examine.ts')).reachFleet(settings);
    return ok(`${fleet.workers} ${fleet.workers === 1 ? 'worker' : 'workers'} connected`);
  });
  if (!fleet) return;
  const { model, close } = fleet;
  for (const name of names) {
    yield name
      ? check(`Model ${name}`, () => tryModel(model(name), call, '; on a worker'))
      : { subject: 'Model', ...warn('none is chosen. A court needs "model" in its settings; a worker does not.') };
  }
  close();
}

async function* examineModels(settings: SettingsStore, call: boolean): AsyncGenerator<Finding> {
  const models = new Models(settings);
  const { officials, embeddings, queue } = settings.current;
  const own = Object.values(officials).flatMap(({ model }) => model ?? []);
  const names = [...new Set([models.defaultName(), ...own])].filter((name) => !name?.startsWith(AGENT_MODEL));
  if (queue) yield* examineFleet(settings, names, call);
  else {
    for (const name of names)
      yield check(name ? `Model ${name}` : 'Model', () => checkModel(settings, models, name, call));
  }
  if (call && embeddings.includes('/')) {
    yield check(`Embeddings ${embeddings}`, async () =>
      ok(`${(await models.embed(embeddings, ['test']))[0]?.length} dimensions`),
    );
  }
  await models.close();
}

/** The findings of `vermilion doctor`, each as soon as it is known. */
export async function* examine(callModels: boolean): AsyncGenerator<Finding> {
  yield check('Node', checkNode);
  const sqlite = await check('SQLite', checkSqlite);
  yield sqlite;
  if (sqlite.verdict === 'fail') return;
  const { defaultHome, journalPath } = await import('../home.ts');
  const home = defaultHome();
  const folder = await check('Data folder', () => checkHome(home));
  yield folder;
  if (folder.verdict === 'fail') return;
  yield check('Journal', () => checkJournal(journalPath(home)));
  const settings = new SettingsStore(home);
  yield check('Settings', () => checkSettings(settings));
  yield check('Sandbox', () => checkSandbox(settings));
  if (settings.loaded) yield* examineModels(settings, callModels);
}

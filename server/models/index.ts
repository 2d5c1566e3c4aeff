import { fact } from '../../shared/facts/index.ts';
import { servingIds } from '../../shared/officials.ts';
import { LOCAL_SERVERS, splitModelName, VENDOR_NAMES, VENDORS } from '../../shared/vendors.ts';
import { type Model, ModelError } from '../kernel/ports.ts';
import type { SettingsStore } from '../settings/store.ts';
import type { Adapter } from './adapter.ts';
import { FETCHING_ENGINE, modelFileOf, modelsFolder } from './embedded/files.ts';
import { EMBEDDED_WINDOW, EngineHost } from './embedded/host.ts';
import { Runtime } from './embedded/runtime.ts';
import type { Target } from './failures.ts';
import { ProvidedModel } from './model.ts';
import { type Provider, providerSettingsOf, requireKey, resolveProvider } from './provider.ts';

/** Turns the names in the settings into models. */
export class Models {
  readonly runtime: Runtime;
  private readonly models = new Map<string, Model>();
  /** By their options, in order of use. They outlive changes to the settings, since loading a model takes long. */
  private readonly engines = new Map<string, EngineHost>();
  private readonly stopListening: () => void;

  constructor(private readonly settings: SettingsStore) {
    this.runtime = new Runtime('node-llama-cpp', modelsFolder(settings.home));
    this.stopListening = settings.onChange(() => {
      this.models.clear();
      // The user may have moved on from any engine but the one last used, and each holds gigabytes.
      for (const engine of [...this.engines.values()].slice(0, -1)) if (engine.idle) engine.close();
    });
  }

  /** The court's model: the one chosen, else that of the first vendor whose usual key variable is set. */
  defaultName(): string | undefined {
    const { current, keys, loaded } = this.settings;
    if (current.model || !loaded) return current.model;
    const vendor = VENDOR_NAMES.find(
      (name) => VENDORS[name].model && VENDORS[name].keyVariables.some((variable) => keys.get(variable)),
    );
    return vendor && `${vendor}/${VENDORS[vendor].model}`;
  }

  model(name: string | undefined = this.defaultName()): Model {
    if (!name) {
      throw new ModelError(
        'not_configured',
        this.settings.problem ?? fact('noModelChosen', { path: this.settings.file }),
      );
    }
    let model = this.models.get(name);
    if (!model) {
      const { provider, id } = splitModelName(name);
      model = this.modelOf(this.provider(provider), id, name);
      this.models.set(name, model);
    }
    return model;
  }

  /** The names of the models that the court and its officials think with. */
  namesInUse(): string[] {
    const own = Object.values(this.settings.current.officials).flatMap(({ model, dismissed }) =>
      dismissed ? [] : model,
    );
    return [...new Set([this.defaultName(), ...own])].filter((name) => name !== undefined);
  }

  /** Those in court.yaml, the vendors, and the local servers that a model in use names. */
  providerNames(): string[] {
    const used = this.namesInUse().map((name) => splitModelName(name).provider);
    const local = LOCAL_SERVERS.map(({ name }) => name).filter((name) => used.includes(name));
    return [...new Set([...Object.keys(this.settings.current.providers), ...VENDOR_NAMES, ...local])];
  }

  provider(name: string): Provider {
    return resolveProvider(name, providerSettingsOf(name, this.settings.current.providers), this.settings.keys);
  }

  /** Also serves a provider that is not saved yet, for a test of the connection. */
  modelOf(provider: Provider, id: string, name = `${provider.name}/${id}`): Model {
    requireKey(provider);
    if (!id && provider.kind !== 'embedded') {
      throw new ModelError('not_configured', fact('noModelNamed', { name, provider: provider.name }));
    }
    const redact = (text: string): string => this.settings.keys.redact(text);
    const officials = servingIds(this.settings.current.officials).filter((official) => official !== 'chancellor');
    return new ProvidedModel({ name, provider, id, officials, redact, connect: (target) => this.connect(target) });
  }

  /** Throws `ModelError`. */
  async embed(name: string, texts: readonly string[], signal?: AbortSignal): Promise<Float32Array[]> {
    const { provider, id } = splitModelName(name);
    const target = { provider: this.provider(provider), id };
    requireKey(target.provider);
    return (await import('./embeddings.ts')).embedTexts(target, texts, signal);
  }

  async close(): Promise<void> {
    this.stopListening();
    void this.runtime.stop();
    for (const engine of this.engines.values()) engine.close();
  }

  private async connect(target: Required<Target>): Promise<Adapter> {
    const { kind, baseUrl, api } = target.provider;
    if (kind === 'embedded') return this.embeddedAdapter(target);
    // Relays for OpenAI seldom serve its Responses API, and all of them serve chat completions.
    const responds = kind === 'azure' || (kind === 'openai' && baseUrl === VENDORS.openai.baseUrl);
    if (kind === 'anthropic' || kind === 'gemini' || (api ? api === 'responses' : responds)) {
      return (await import('./sdk.ts')).sdkAdapter(target);
    }
    return (await import('./compatible/index.ts')).compatibleAdapter(target);
  }

  private embeddedAdapter({ provider, id, capacity }: Required<Target>): Adapter {
    return async (request, effect) => {
      const file = await modelFileOf(this.settings.home, provider, id);
      if (this.runtime.state.status === 'absent') console.error(FETCHING_ENGINE);
      // The wait for npm is not the model's silence.
      const alive = (): void => effect.stream('text', '');
      this.runtime.listeners.add(alive);
      const library = await this.runtime.fetch().finally(() => this.runtime.listeners.delete(alive));
      const options = {
        library,
        file,
        contextWindow: provider.contextWindow ?? EMBEDDED_WINDOW,
        threads: provider.threads,
      };
      const key = JSON.stringify(options);
      const engine = this.engines.get(key) ?? new EngineHost(options);
      this.engines.delete(key);
      this.engines.set(key, engine);
      return engine.complete(request, effect, capacity);
    };
  }
}

import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { fact } from '../../../shared/facts/index.ts';
import { EMBEDDED_MODEL_IDS, type EmbeddedModelId } from '../../../shared/setup.ts';
import { ModelError } from '../../kernel/ports.ts';
import { typedPath } from '../../typed-path.ts';
import type { Provider } from '../provider.ts';

export interface HubFile {
  label: string;
  license: string;
  repository: string;
  revision: string;
  name: string;
  bytes: number;
  sha256: string;
  /** Its result on the job suite's easy jobs, as docs/models.md gives it. */
  score?: { passed: number; of: number };
}

export const HUB_MODELS: Record<EmbeddedModelId, HubFile> = {
  // Trained for tool calls, good in Chinese and English, answers without thinking aloud, and fits beside a browser in 8 GB.
  'qwen3-4b': {
    label: 'Qwen3 4B Instruct 2507',
    license: 'Apache-2.0',
    repository: 'unsloth/Qwen3-4B-Instruct-2507-GGUF',
    revision: 'a06e946bb6b655725eafa393f4a9745d460374c9',
    name: 'Qwen3-4B-Instruct-2507-Q4_K_M.gguf',
    bytes: 2_497_281_120,
    sha256: '3605803b982cb64aead44f6c1b2ae36e3acdb41d8e46c8a94c6533bc4c67e597',
  },
  'smollm3-3b': {
    label: 'SmolLM3 3B',
    license: 'Apache-2.0',
    repository: 'ggml-org/SmolLM3-3B-GGUF',
    revision: '4965cb60b150737b68a0408c36aeefb65078f894',
    name: 'SmolLM3-Q4_K_M.gguf',
    bytes: 1_915_305_312,
    sha256: '8334b850b7bd46238c16b0c550df2138f0889bf433809008cc17a8b05761863e',
    score: { passed: 25, of: 26 },
  },
};

export const FETCHING_ENGINE = 'Fetching the engine with npm: up to 0.8 GB with its GPU builds.';

export const gigabytes = (bytes: number): string => `${(bytes / 1e9).toFixed(1)} GB`;

export function modelsFolder(home: string): string {
  return join(home, 'models');
}

/** The provider's `file`, else a model id that ends in .gguf, else the model of that id. Throws unless it is a GGUF file. */
export async function modelFileOf(home: string, provider: Provider, id: string): Promise<string> {
  const chosen = provider.file ?? (/\.gguf$/i.test(id) ? id : undefined);
  const listed = EMBEDDED_MODEL_IDS.find((known) => known === id);
  if (!chosen && id && !listed) {
    throw new ModelError(
      'unknown_model',
      fact('noEmbeddedModel', { model: id, provider: provider.name, usual: EMBEDDED_MODEL_IDS[0] }),
    );
  }
  const model = HUB_MODELS[listed ?? EMBEDDED_MODEL_IDS[0]];
  const file = typedPath(modelsFolder(home), chosen ?? model.name);
  const magic = Buffer.alloc(4);
  try {
    const handle = await open(file);
    await handle.read(magic).finally(() => handle.close());
  } catch (error) {
    throw new ModelError(
      'not_configured',
      chosen
        ? fact('modelUnreadable', { path: file, code: (error as NodeJS.ErrnoException).code })
        : fact('notDownloaded', { model: model.label, size: gigabytes(model.bytes) }),
    );
  }
  if (magic.toString() !== 'GGUF') throw new ModelError('not_configured', fact('notGguf', { path: file }));
  return file;
}

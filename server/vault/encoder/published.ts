import type { HubFile } from '../../models/embedded/files.ts';

/** A model as its makers publish it, pinned to one revision. */
export interface Published {
  /** The name of its folder. */
  name: string;
  files: HubFile[];
}

function published(repository: string, revision: string, files: Record<string, [number, string]>): Published {
  const label = repository.slice(repository.indexOf('/') + 1);
  const facts = { label, license: 'Apache-2.0', repository, revision };
  return {
    name: label,
    files: Object.entries(files).map(([name, [bytes, sha256]]) => ({ ...facts, name, bytes, sha256 })),
  };
}

/** Trained for retrieval in twelve languages, Chinese among them, and with six layers fast enough for any processor. */
export const EMBEDDER = published(
  'ibm-granite/granite-embedding-107m-multilingual',
  'd6cffd338414d6a1c1f5decfad5fec62eebc90d5',
  {
    'config.json': [697, 'aa3b6a5d1d6efeacdb844fb8ba773556463af2195003ad5e70a6f014d11be9cf'],
    'tokenizer.json': [9_081_382, '7fc9e475f2ac473f070052d92b0c46ec2b91d9cd672935feb6fd837a65d33f78'],
    'model.safetensors': [214_000_232, 'ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283'],
  },
);

/** Half as deep as the multilingual reranker, so it judges twice as many candidates in the same time. */
export const ENGLISH_RERANKER = published(
  'cross-encoder/ms-marco-MiniLM-L6-v2',
  '233902d25c440f23af6f7d6e94d2946bac0bee0a',
  {
    'config.json': [794, '380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc'],
    'tokenizer.json': [711_396, 'd241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66'],
    'model.safetensors': [90_870_598, '821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae'],
  },
);

/** It has the embedder's vocabulary, and borrows its tokenizer. */
export const MULTILINGUAL_RERANKER = published(
  'cross-encoder/mmarco-mMiniLMv2-L12-H384-v1',
  '1427fd652930e4ba29e8149678df786c240d8825',
  {
    'config.json': [891, 'cc2cfe51aa3fd759d21d21acf5dfd6994aa67a3c9210636d22e143699d336c77'],
    'model.safetensors': [470_592_698, '5daeca2481a76b5976a2bdc32f0a78532b6716da4f8cd3ff59460ef8d2f359b4'],
  },
);

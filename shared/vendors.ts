/** Providers that need no entry in court.yaml. When no model is set, the first one with a key serves the court. */
export const VENDORS = {
  anthropic: {
    label: 'Anthropic',
    baseUrl: 'https://api.anthropic.com/v1',
    keyVariables: ['ANTHROPIC_API_KEY'],
    addressVariables: ['ANTHROPIC_BASE_URL'],
    model: 'claude-sonnet-5-5',
  },
  openai: {
    label: 'OpenAI',
    baseUrl: 'https://api.openai.com/v1',
    keyVariables: ['OPENAI_API_KEY'],
    addressVariables: ['OPENAI_BASE_URL'],
    model: 'gpt-6.1-sol',
  },
  deepseek: {
    label: 'DeepSeek',
    baseUrl: 'https://api.deepseek.com',
    keyVariables: ['DEEPSEEK_API_KEY'],
    addressVariables: ['DEEPSEEK_BASE_URL'],
    model: 'deepseek-flash',
  },
  gemini: {
    label: 'Gemini',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
    keyVariables: ['GEMINI_API_KEY', 'GOOGLE_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY'],
    addressVariables: ['GOOGLE_GEMINI_BASE_URL', 'GEMINI_BASE_URL'],
    model: 'gemini-3.8-flash',
  },
  // These two have no usual model, so a key alone does not choose them.
  openrouter: {
    label: 'OpenRouter',
    baseUrl: 'https://openrouter.ai/api/v1',
    keyVariables: ['OPENROUTER_API_KEY'],
    addressVariables: ['OPENROUTER_BASE_URL'],
    model: '',
  },
  azure: {
    label: 'Azure',
    baseUrl: '',
    keyVariables: ['AZURE_OPENAI_API_KEY'],
    addressVariables: ['AZURE_OPENAI_ENDPOINT'],
    model: '',
  },
} as const;

/** Servers at their usual address on this computer. They need no entry in court.yaml either. */
export const LOCAL_SERVERS = [
  { name: 'ollama', label: 'Ollama', baseUrl: 'http://127.0.0.1:11434/v1' },
  { name: 'lmstudio', label: 'LM Studio', baseUrl: 'http://127.0.0.1:1234/v1' },
  { name: 'llamacpp', label: 'llama.cpp', baseUrl: 'http://127.0.0.1:8080/v1' },
  { name: 'vllm', label: 'vLLM', baseUrl: 'http://127.0.0.1:8000/v1' },
] as const;

/** The levels that every vendor has. */
export const REASONING_EFFORTS = ['low', 'medium', 'high'] as const;

export type Vendor = keyof typeof VENDORS;
export const VENDOR_NAMES = Object.keys(VENDORS) as Vendor[];

export function isVendor(name: string): name is Vendor {
  return Object.hasOwn(VENDORS, name);
}

/** `local/org/model` is the model `org/model` of the provider `local`. */
export function splitModelName(name: string): { provider: string; id: string } {
  const slash = name.indexOf('/');
  return slash < 0 ? { provider: name, id: '' } : { provider: name.slice(0, slash), id: name.slice(slash + 1) };
}

/** Providers that need no entry in court.yaml. When no model is set, the first one with a key serves the court. */
export const VENDORS = {
  anthropic: {
    label: 'Anthropic',
    baseUrl: 'https://api.anthropic.com/v1',
    keyVariables: ['ANTHROPIC_API_KEY'],
    model: 'claude-sonnet-5-5',
  },
  openai: {
    label: 'OpenAI',
    baseUrl: 'https://api.openai.com/v1',
    keyVariables: ['OPENAI_API_KEY'],
    model: 'gpt-6.1-sol',
  },
  deepseek: {
    label: 'DeepSeek',
    baseUrl: 'https://api.deepseek.com',
    keyVariables: ['DEEPSEEK_API_KEY'],
    model: 'deepseek-flash',
  },
  gemini: {
    label: 'Gemini',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
    keyVariables: ['GEMINI_API_KEY', 'GOOGLE_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY'],
    model: 'gemini-3.8-flash',
  },
} as const;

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

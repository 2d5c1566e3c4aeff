import { Ajv2020 } from 'ajv/dist/2020.js';
import type { Harness } from './harness.ts';

const JSON_TYPE = 'application/json';

/** Clients must put up with a field that is not described. Our own answers must have none. */
function closed(_key: string, value) {
  return value?.type === 'object' && value.properties ? { additionalProperties: false, ...value } : value;
}

/** A published OpenAPI description, as the judge of answers. A schema is compiled when it is first needed. */
export class Description {
  private readonly document;
  private readonly ajv = new Ajv2020({
    strict: false,
    validateSchema: false,
    validateFormats: false,
    meta: false,
    code: { optimize: false },
  });

  constructor(text: string) {
    this.document = JSON.parse(text, closed);
    this.ajv.addSchema(this.document, 'api');
  }

  /** Leaves the body for the caller to read. */
  async faultsOf(method: string, response: Response): Promise<string[]> {
    const { pathname } = new URL(response.url);
    const fault = pathname.startsWith('/api/') && (await this.judge(method.toLowerCase(), pathname, response));
    return fault ? [`${method} ${pathname}: ${fault}`] : [];
  }

  private async judge(method: string, pathname: string, response: Response): Promise<string | undefined> {
    const { paths, components } = this.document;
    const path = Object.keys(paths).find(
      (template) =>
        paths[template][method] && new RegExp(`^${template.replaceAll(/\{\w+\}/g, '[^/]+')}$`).test(pathname),
    );
    const described = response.ok ? paths[path]?.[method].responses[response.status] : components.responses.Refusal;
    if (!described) return `${response.status} is not described`;
    const type = response.headers.get('content-type')?.split(';')[0];
    const content = described.content ?? {};
    if (content['*/*'] || (!type && !described.content)) return undefined;
    if (!content[type]) return `the content type ${type} is not described`;
    if (type !== JSON_TYPE) return undefined;

    const { schema } = content[type];
    const body = await response.clone().json();
    if (schema.items && !Array.isArray(body)) return 'the answer is no list';
    const misfits = (schema.items ? body : [body]).map((item) => this.misfit((schema.items ?? schema).$ref, item));
    return misfits.find(Boolean);
  }

  private misfit(ref: string, value): string | undefined {
    // Following the discriminator, as a client would, spares compiling every type of event.
    const { discriminator } = this.document.components.schemas[ref.split('/').at(-1)];
    const validate = this.ajv.getSchema(`api${discriminator?.mapping[value?.[discriminator.propertyName]] ?? ref}`);
    return validate(value) ? undefined : validate.errors.map(explain).join('; ');
  }
}

function explain({ instancePath, message, params }) {
  return [instancePath, message, params.additionalProperty].filter(Boolean).join(' ');
}

export async function describedBy({ url, token }: Harness): Promise<Description> {
  const headers = { authorization: `Bearer ${token}`, connection: 'close' };
  return new Description(await (await fetch(`${url}/api/openapi.json`, { headers })).text());
}

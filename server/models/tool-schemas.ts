import { ModelError, type ModelRequest, type ToolSpec } from '../kernel/ports.ts';

interface Schema {
  [keyword: string]: unknown;
  $ref?: string;
  properties?: Record<string, unknown>;
  required?: string[];
}

const COMBINERS = ['allOf', 'anyOf', 'oneOf'] as const;
const LOOSE_AT_TOP = [...COMBINERS, '$ref', 'not', 'enum', 'const'];
/** Bounds the work on a schema whose references branch or go round. */
const MAX_BRANCHES = 200;

function pointedAt(root: Schema, reference: string): unknown {
  const steps = reference.split('/').slice(1);
  return steps.reduce<unknown>((at, step) => (at as Schema)?.[step.replaceAll('~1', '/').replaceAll('~0', '~')], root);
}

/** The arguments of all branches, and those that no branch does without. */
function argumentsOf(root: Schema): Pick<Schema, 'properties' | 'required'> {
  const forms = new Map<string, unknown[]>();
  let visited = 0;
  function requiredBy(branch: unknown): string[] {
    if (typeof branch !== 'object' || !branch || ++visited > MAX_BRANCHES) return [];
    const schema = branch as Schema;
    for (const [name, form] of Object.entries(schema.properties ?? {})) {
      const others = (forms.get(name) ?? []).filter((other) => JSON.stringify(other) !== JSON.stringify(form));
      forms.set(name, [...others, form]);
    }
    const combined = COMBINERS.flatMap((combiner) => {
      const lists = [schema[combiner] ?? []].flat().map(requiredBy);
      return lists.flat().filter((name) => combiner === 'allOf' || lists.every((list) => list.includes(name)));
    });
    const referred = typeof schema.$ref === 'string' ? requiredBy(pointedAt(root, schema.$ref)) : [];
    return [...(Array.isArray(schema.required) ? schema.required : []), ...combined, ...referred];
  }
  const required = [...new Set(requiredBy(root))];
  const properties = [...forms].map(([name, all]) => [name, all.length > 1 ? { anyOf: all } : all[0]]);
  return { properties: Object.fromEntries(properties), required };
}

/** Anthropic and OpenAI take only a plain object at the top of a schema. The tool itself still checks the finer rule. */
function withPlainTop(tool: ToolSpec): ToolSpec {
  const root = tool.parameters as Schema;
  if (!LOOSE_AT_TOP.some((keyword) => keyword in root)) return tool;
  const kept = Object.entries(root).filter(([keyword]) => !LOOSE_AT_TOP.includes(keyword));
  const branches = Object.fromEntries(COMBINERS.flatMap((name) => (name in root ? [[name, root[name]]] : [])));
  const plain = {
    ...Object.fromEntries(kept),
    type: 'object',
    ...argumentsOf(root),
    // The model can still read the alternatives here, and references into them still lead somewhere.
    $defs: { ...(root.$defs as object), allowedCombinations: branches },
  };
  const moved = JSON.stringify(plain).replace(/"\$ref":"#\/(?=(all|any|one)Of\/)/g, '$&$$defs/allowedCombinations/');
  return { ...tool, parameters: JSON.parse(moved) };
}

/** Anthropic and Gemini give a refused tool's position, and OpenAI its name. */
function refusedTool(error: unknown, tools: readonly ToolSpec[]): ToolSpec | undefined {
  if (!(error instanceof ModelError)) return undefined;
  const [, anthropic, gemini, named] =
    /\btools\.(\d+)\.(?:custom\.)?input_schema|function_declarations\[(\d+)\]|Invalid schema for function '([^']+)'/.exec(
      error.message,
    ) ?? [];
  return named ? tools.find(({ name }) => name === named) : tools[Number(anthropic ?? gemini)];
}

/** The tools that one model can be offered. One whose schema the provider refuses is left out, and the rest work. */
export class ToolOffer {
  /** As text, so that a tool which its server has mended is offered again. */
  private readonly refused = new Set<string>();

  async make<Reply>(request: ModelRequest, send: (request: ModelRequest) => Promise<Reply>): Promise<Reply> {
    const all = request.tools.map(withPlainTop);
    const left = this.refused.size > 0 ? all.filter((tool) => this.refused.has(JSON.stringify(tool))) : [];
    const tools = all.filter((tool) => !left.includes(tool));
    const notes = left.map(
      ({ name }) => `\nThe tool ${name} is left out: the provider refuses its schema. Say so if the work needs it.`,
    );
    try {
      return await send({ ...request, tools, system: request.system + notes.join('') });
    } catch (error) {
      const tool = refusedTool(error, tools);
      if (!tool) throw error;
      this.refused.add(JSON.stringify(tool));
      console.error(`The tool ${tool.name} is left out, since the model's provider refuses its schema.`);
      return this.make(request, send);
    }
  }
}

/** The part of JSON Schema that shapes the grammar. Whatever else a schema says is checked when the tool runs. */
interface Schema {
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

const JSON_RULES = String.raw`
ws ::= | " " | "\n" [ \t]{0,12}
string ::= "\"" ([^"\\\x7F\x00-\x1F] | "\\" (["\\/bfnrt] | "u" [0-9a-fA-F]{4}))* "\""
integer ::= "-"? ("0" | [1-9] [0-9]{0,15})
number ::= integer ("." [0-9]{1,16})? ([eE] [-+]? [0-9]{1,3})?
boolean ::= "true" | "false"
null ::= "null"
array ::= "[" ws (value ("," ws value)*)? ws "]"
object ::= "{" ws (string ":" ws value ("," ws string ":" ws value)*)? ws "}"
value ::= object | array | string | number | boolean | null`;

const PLAIN_TYPES = new Set(['string', 'integer', 'number', 'boolean', 'null', 'array', 'object']);

/** A GBNF literal that matches the JSON text of `value`. */
const literal = (value: unknown): string => JSON.stringify(JSON.stringify(value));
const either = (choices: string[]): string => `(${choices.join(' | ')})`;

function objectRule(properties: Record<string, Schema>, required: string[]): string {
  const members = Object.entries(properties).map(([key, schema]) => ({
    needed: required.includes(key),
    rule: `${literal(key)} ":" ws ${ruleFor(schema)}`,
  }));
  const needed = members.filter((member) => member.needed).map((member) => member.rule);
  const optional = members.filter((member) => !member.needed).map((member) => member.rule);
  const tail = (from: number): string =>
    optional
      .slice(from)
      .map((rule) => `("," ws ${rule})?`)
      .join(' ');
  if (needed.length > 0) return `"{" ws ${needed.join(' "," ws ')} ${tail(0)} ws "}"`;
  if (optional.length === 0) return '"{" ws "}"';
  return `"{" ws ${either(optional.map((rule, index) => `${rule} ${tail(index + 1)}`))}? ws "}"`;
}

function ruleFor(schema: Schema): string {
  if (schema.const !== undefined) return literal(schema.const);
  if (schema.enum?.length) return either(schema.enum.map(literal));
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices?.length) return either(choices.map(ruleFor));
  if (Array.isArray(schema.type)) return either(schema.type.map((type) => ruleFor({ ...schema, type })));
  if (schema.type === 'object' && schema.properties) return objectRule(schema.properties, schema.required ?? []);
  if (schema.type === 'array' && schema.items) {
    const item = ruleFor(schema.items);
    return `"[" ws (${item} ("," ws ${item})*)? ws "]"`;
  }
  return schema.type && PLAIN_TYPES.has(schema.type) ? schema.type : 'value';
}

/**
 * A grammar for one `{"name": …, "arguments": …}` call to one of `tools`.
 * The engine's own converter makes every property compulsory, which would force a model to invent optional arguments.
 */
export function toolCallGrammar(tools: readonly { name: string; parameters: object }[]): string {
  const calls = tools.map(
    ({ name, parameters }) => `${literal(name)} "," ws ${literal('arguments')} ":" ws ${ruleFor(parameters)}`,
  );
  return `root ::= ws "{" ws ${literal('name')} ":" ws ${either(calls)} ws "}" "\\n"?${JSON_RULES}\n`;
}

/** A line break lets the model end on a choice that another begins with. */
export function choiceGrammar(choices: readonly string[]): string {
  return `root ::= " "? ${either(choices.map((text) => JSON.stringify(text)))} ("\\n" | "\\n\\n")?\n`;
}

import type { RequestedCall } from '../../shared/events/core.ts';
import { isRecord } from '../../shared/values.ts';
import type { ToolSpec } from '../kernel/ports.ts';
import { parseArguments } from './adapter.ts';

interface Schema {
  type?: unknown;
  properties?: Record<string, Schema | undefined>;
  required?: unknown;
  items?: Schema;
}

function fittedFields(fields: Record<string, unknown>, { properties, required }: Schema): Record<string, unknown> {
  const entries = Object.entries(fields).flatMap(([name, value]) => {
    const schema = properties?.[name];
    const optional = !(Array.isArray(required) && required.includes(name));
    const leftOut = value === null && optional && typeof schema?.type === 'string' && schema.type !== 'null';
    return leftOut ? [] : [[name, fitted(value, schema)]];
  });
  return Object.fromEntries(entries);
}

/** Converts a value only where the schema names one type and the meaning is plain. The rest is the tool's to refuse. */
function fitted(value: unknown, schema: Schema | undefined): unknown {
  const read = (): unknown => (typeof value === 'string' && value.trim() ? parseArguments(value) : value);
  switch (schema?.type) {
    case 'string':
      // A fraction may have lost digits on the way, as 1.10 does.
      return Number.isSafeInteger(value) || typeof value === 'boolean' ? String(value) : value;
    case 'number':
    case 'integer':
      return Number.isFinite(read()) ? read() : value;
    case 'boolean':
      return typeof value === 'string' && /^(true|false)$/i.test(value) ? /^t/i.test(value) : value;
    case 'array': {
      const list = read();
      if (value === null || value === '') return value;
      return (Array.isArray(list) ? list : [value]).map((item) => fitted(item, schema.items));
    }
    case 'object': {
      const fields = read();
      return isRecord(fields) ? fittedFields(fields, schema) : value;
    }
    default:
      return value;
  }
}

/** Done before a call is journaled, so that rules, approvals and the tool all see the same arguments. */
export function withFittedArguments(call: RequestedCall, tools: readonly ToolSpec[]): RequestedCall {
  const tool = tools.find(({ name }) => name === call.name);
  return tool && isRecord(call.args) ? { ...call, args: fittedFields(call.args, tool.parameters as Schema) } : call;
}

import { z } from 'zod';
import { eventKinds, eventShapeName } from '../../shared/answers/events.ts';
import { type Shape, type ShapeName, shapes } from '../../shared/answers/index.ts';
import type { Answer, Route } from '../../shared/routes/index.ts';
import { routes } from '../../shared/routes/table.ts';
import { packageVersion } from '../package.ts';
import { schemas as inputs } from './api.ts';

type JsonSchema = z.core.JSONSchema.BaseSchema;

const uriOf = (name: string): string => `#/components/schemas/${name}`;
const refTo = (name: ShapeName): JsonSchema => ({ $ref: uriOf(name) });
const json = (schema: JsonSchema): object => ({ 'application/json': { schema } });

/** Zod spells out the bounds of a safe integer, which tell a reader nothing. */
function dropSafeBounds(schema: JsonSchema): void {
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
}

function inline(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
  const override = ({ jsonSchema }: { jsonSchema: JsonSchema }): void => dropSafeBounds(jsonSchema);
  const { $schema: _dialect, ...plain } = z.toJSONSchema(schema, { io, override });
  return plain;
}

const isSentence = (schema: unknown): boolean => (schema as JsonSchema | undefined)?.$ref === uriOf('Sentence');
const FACTS = {
  description: "The codes and parameters of the court's own sentences among these fields",
  type: 'object',
  additionalProperties: {
    anyOf: [refTo('Fact'), { type: 'array', items: { anyOf: [refTo('Fact'), { type: 'string' }] } }],
  },
};

/** Describes sentences as `englishJson` sends them. */
function asEnglish(_key: string, schema: JsonSchema): object {
  if (isSentence(schema)) return { ...schema, $ref: undefined, type: 'string' };
  const fields = Object.values(schema?.properties ?? {}) as JsonSchema[];
  const hasSentence = fields.some((field) =>
    [field, field.items, ...((field.anyOf as unknown[]) ?? [])].some(isSentence),
  );
  return hasSentence ? { ...schema, properties: { ...schema.properties, facts: FACTS } } : schema;
}

function components(): Record<string, JsonSchema> {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries({ ...shapes, ...eventKinds })) registry.add(schema, { id });
  const { schemas } = z.toJSONSchema(registry, {
    uri: uriOf,
    override({ zodSchema, jsonSchema }) {
      dropSafeBounds(jsonSchema);
      // A later version may add fields to any answer, and a client must not refuse them.
      if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      if ((zodSchema as unknown) !== shapes.Event) return;
      const mapping = shapes.EventType.options.map((type) => [type, uriOf(eventShapeName(type))]);
      jsonSchema.discriminator = { propertyName: 'type', mapping: Object.fromEntries(mapping) };
    },
  });
  const { Sentence: _, ...published } = JSON.parse(JSON.stringify(schemas, asEnglish)) as typeof schemas;
  return Object.fromEntries(Object.entries(published).map(([name, { $schema, $id, ...plain }]) => [name, plain]));
}

function contentOf(answer: Answer): object | undefined {
  if (typeof answer === 'string') return json(refTo(answer));
  if (Array.isArray(answer)) return json({ type: 'array', items: refTo(answer[0]) });
  const types = Object.entries(answer).map(([type, name]) => [type, { schema: refTo(name) }]);
  return types.length > 0 ? Object.fromEntries(types) : undefined;
}

function parametersOf({ path, options: { query } }: Route): object[] {
  // Every value arrives as text, but is described as what it is read as, such as a number.
  const { properties = {} } = query ? inline(inputs[query], 'output') : {};
  const { required = [] } = query ? inline(inputs[query], 'input') : {};
  return [
    ...[...path.matchAll(/:(\w+)/g)].map(([, name]) => ({
      name,
      in: 'path',
      required: true,
      schema: { type: 'string' },
    })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: 'query',
      required: required.includes(name),
      schema,
    })),
  ];
}

function requestBodyOf({ options: { body, binary } }: Route): object | undefined {
  if (binary) return { required: true, content: { 'application/octet-stream': { schema: refTo('Bytes') } } };
  // A missing body is read as an empty object.
  return body && { required: !inputs[body].safeParse({}).success, content: json(inline(inputs[body], 'input')) };
}

/** The first word of the path, such as `edicts`. */
const tagOf = ({ path }: Route): string => path.split(/[/.]/)[2] as string;

function operationOf(operationId: string, route: Route): object {
  return {
    operationId,
    tags: [tagOf(route)],
    summary: route.summary,
    security: route.options.open ? [] : undefined,
    parameters: parametersOf(route),
    requestBody: requestBodyOf(route),
    responses: {
      [route.options.status ?? 200]: { description: 'Done', content: contentOf(route.answer) },
      default: { $ref: '#/components/responses/Refusal' },
    },
  };
}

/** The OpenAPI description, from the very schemas that check each request and give each answer its type. */
function describeApi(): Shape<'Document'> {
  const paths: Record<string, Record<string, object>> = {};
  for (const [id, route] of Object.entries(routes)) {
    const path = route.path.replaceAll(/:(\w+)/g, '{$1}');
    paths[path] = { ...paths[path], [route.method]: operationOf(id, route) };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Vermilion', version: packageVersion(), license: { name: 'MIT', identifier: 'MIT' } },
    servers: [{ url: '/' }],
    security: [{ token: [] }],
    tags: [...new Set(Object.values(routes).map(tagOf))].map((name) => ({ name })),
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: { Refusal: { description: 'Refused or failed', content: json(refTo('Refusal')) } },
      schemas: components(),
    },
  };
}

export const description = describeApi();

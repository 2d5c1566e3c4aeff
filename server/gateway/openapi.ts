import { z } from 'zod';
import { eventSchemas } from '../../shared/events/index.ts';
import { packageVersion } from '../package.ts';
import type { Api, Route } from './api.ts';

const errorSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

function jsonSchemaOf(schema: z.ZodType, io: 'input' | 'output' = 'input'): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...plain } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return plain;
}

const json = (schema: object): object => ({ 'application/json': { schema } });

function operationOf({ path, summary, body, query, binary, status = 200, answer }: Route): object {
  const { properties = {}, required = [] } = query ? jsonSchemaOf(query) : {};
  const content = binary ? { 'application/octet-stream': {} } : body && json(jsonSchemaOf(body));
  return {
    summary,
    parameters: [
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
    ],
    requestBody: content && { required: true, content },
    responses: {
      [status]: { description: 'Done', content: answer && json(jsonSchemaOf(answer, 'output')) },
      default: { description: 'Refused or failed', content: json({ $ref: '#/components/schemas/Error' }) },
    },
  };
}

/** The OpenAPI description, from the very schemas that check each request. */
export function describeApi(api: Api): object {
  const paths: Record<string, Record<string, object>> = {
    '/api/health': {
      get: { summary: 'Whether the court is ready', security: [], responses: { 200: { description: 'Ready' } } },
    },
  };
  for (const route of api.routes) {
    const path = route.path.replaceAll(/:(\w+)/g, '{$1}');
    paths[path] = { ...paths[path], [route.method]: operationOf(route) };
  }
  const payloads = Object.entries(eventSchemas).map(([type, schema]) => [
    `payload.${type}`,
    jsonSchemaOf(schema, 'output'),
  ]);
  return {
    openapi: '3.1.0',
    info: { title: 'Vermilion', version: packageVersion() },
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: { Error: jsonSchemaOf(errorSchema), ...Object.fromEntries(payloads) },
    },
  };
}

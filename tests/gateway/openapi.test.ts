import { describe, expect, test } from 'vitest';
import { testCourt } from '../support/court.ts';
import { describedBy } from '../support/description.ts';

async function published() {
  const document = await (await testCourt()).get('/api/openapi.json');
  return { ...document, operations: Object.values(document.paths).flatMap(Object.values) };
}

const successOf = ({ responses }) => Object.entries(responses).find(([status]) => /^[23]/.test(status))[1];

describe('the OpenAPI description', () => {
  test('has every route once, with an id, a tag and a handler', async () => {
    const court = await testCourt();
    const { operations, tags } = await published();
    const ids = operations.map(({ operationId }) => operationId);
    expect(ids.toSorted()).toEqual([...court.court.api.handlers.keys()].sort());
    for (const operation of operations) {
      expect(operation.operationId).toMatch(/^[a-z][A-Za-z]+$/);
      expect(tags).toContainEqual({ name: operation.tags[0] });
    }
  });

  test('describes every answer, and only documents in other formats as any object', async () => {
    const { operations, components } = await published();
    const namesOf = (operation) =>
      Object.values(successOf(operation).content ?? {}).map(
        ({ schema }) => (schema.items ?? schema).$ref.split('/')[3],
      );
    const idsWhere = (holds) => operations.filter((one) => holds(namesOf(one))).map(({ operationId }) => operationId);
    expect(idsWhere((names) => names.length === 0)).toEqual(['holdCourt', 'finishMcpSignIn']);
    expect(idsWhere((names) => names.includes('Document')).sort()).toEqual([
      'exportMemorial',
      'getOpenApi',
      'getProtocolSchema',
    ]);
    expect(idsWhere((names) => names.some((name) => !components.schemas[name]))).toEqual([]);
  });

  test('refers only to components that it has', async () => {
    const document = await published();
    const targets = [...JSON.stringify(document).matchAll(/"\$ref":"([^"]+)"/g)].map(([, ref]) => ref.split('/'));
    expect(targets.length).toBeGreaterThan(100);
    expect(targets.filter(([, , kind, name]) => !document.components[kind]?.[name])).toEqual([]);
  });

  test('describes requests as they are read', async () => {
    const { paths } = await published();
    const { requestBody } = paths['/api/edicts'].post;
    expect([requestBody.required, requestBody.content['application/json'].schema.required]).toEqual([true, ['text']]);
    expect(paths['/api/edicts/{id}/undo'].post.requestBody.required).toBe(false);
    expect(paths['/api/approvals/{id}'].post.parameters).toMatchObject([{ name: 'id', in: 'path' }]);
    expect(paths['/api/events'].get.parameters).toContainEqual({
      name: 'follow',
      in: 'query',
      required: false,
      schema: { type: 'boolean', default: false },
    });
    expect(paths['/api/health'].get.security).toEqual([]);
  });

  test('lets the tests catch an answer that strays from it', async () => {
    const court = await testCourt();
    const description = await describedBy(court);
    const faultsOf = (path, response) =>
      description.faultsOf('GET', Object.defineProperty(response, 'url', { value: court.url + path }));
    const [event] = await court.events((await court.run('Hello')).id);
    const session = { open: true, resting: {} };
    expect(await faultsOf('/api/court', Response.json(session))).toEqual([]);
    for (const [path, response, fault] of [
      ['/api/court', Response.json({ ...session, open: 'yes' }), '/open must be boolean'],
      ['/api/court', Response.json({ open: true }), "required property 'resting'"],
      ['/api/court', Response.json({ ...session, secret: 1 }), 'additional properties secret'],
      ['/api/court', Response.json(session, { status: 201 }), '201 is not described'],
      ['/api/court', new Response('open'), 'text/plain is not described'],
      ['/api/court', Response.json({ message: 'No' }, { status: 400 }), "required property 'error'"],
      ['/api/approvals', Response.json({}), 'no list'],
      ['/api/edicts/x/events', Response.json([event, { ...event, payload: {} }]), "required property 'text'"],
    ]) {
      expect(await faultsOf(path, response)).toEqual([expect.stringContaining(fault)]);
    }
  });
});

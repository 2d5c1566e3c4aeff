import { join } from 'node:path';
import compression from 'compression';
import express, { type ErrorRequestHandler, type Express, type RequestHandler, type Response } from 'express';
import { fact } from '../../shared/facts/index.ts';
import type { Route } from '../../shared/routes/index.ts';
import { routes } from '../../shared/routes/table.ts';
import type { ApiError } from '../../shared/wire.ts';
import { CourtError, causeOf, messageOf, parseInput, STATUS_BY_CODE } from '../errors.ts';
import type { Handle } from '../kernel/handle.ts';
import { MAX_NESTING, nestsTooDeep } from '../nesting.ts';
import { packagePath } from '../package.ts';
import { type Access, bearerToken } from './access.ts';
import { type Api, schemas } from './api.ts';
import { englishJson } from './english.ts';

const MAX_BODY_BYTES = 4 * 1024 * 1024;

const PAGE_HEADERS = {
  // Nothing that a model writes can load from, or send to, another site.
  'Content-Security-Policy':
    "default-src 'self'; img-src 'self' data: blob:; font-src 'self' data:; style-src 'self' 'unsafe-inline'; " +
    "frame-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

function sendJson(response: Response, status: number, body: string): void {
  response.writeHead(status, {
    'Content-Type': 'application/json; charset=utf-8',
    'Content-Length': Buffer.byteLength(body),
    'Cache-Control': 'no-store',
    'X-Content-Type-Options': 'nosniff',
  });
  response.end(body);
}

function handlerOf(route: Route, handle: (input: never) => unknown, kernel: Handle): RequestHandler {
  const { body, query, status = 200 } = route.options;
  return async (request, response) => {
    if (body && nestsTooDeep(request.body)) throw new CourtError('bad_input', fact('tooDeep', { n: MAX_NESTING }));
    const answer = await handle({
      params: request.params,
      body: body && parseInput<unknown>(schemas[body], request.body ?? {}),
      query: query && parseInput<unknown>(schemas[query], request.query),
      request,
      response,
    } as never);
    if (response.headersSent) return;
    if (route.method !== 'get') await kernel.durable();
    sendJson(response, status, englishJson(answer ?? {}, request));
  };
}

const MB = 2 ** 20;

function refusalOf(error: unknown): CourtError | undefined {
  if (error instanceof CourtError) return error;
  // Express and its body parser mark the faults of the caller with a status.
  const { status, limit = 0 } = (error ?? {}) as { status?: number; limit?: number };
  if (status === 413)
    return new CourtError(
      'too_large',
      fact('bodyTooLarge', { size: limit < MB ? `${limit / 1024} KB` : `${limit / MB} MB` }),
    );
  if (status && status < 500) return new CourtError('bad_input', fact('unreadable', { cause: causeOf(error) }));
  return undefined;
}

const answerError: ErrorRequestHandler = (error, _request, response, _next) => {
  const refusal = refusalOf(error);
  if (!refusal) console.error(error);
  if (response.headersSent) return void response.destroy();
  const { code = 'internal', sentence = fact('ownFault', { text: causeOf(error) }) } = refusal ?? {};
  // Words that have no translation, such as a parser's, are at least introduced in the user's language.
  const said =
    typeof sentence === 'string' ? fact(code === 'bad_input' ? 'badInput' : 'refused', { text: sentence }) : sentence;
  const body: ApiError = { error: { code, message: messageOf(refusal ?? error), facts: { message: said } } };
  sendJson(response, refusal ? STATUS_BY_CODE[refusal.code] : 500, JSON.stringify(body));
};

export function createApp(api: Api, access: Access, kernel: Handle): Express {
  const app = express().disable('x-powered-by');
  const openPaths = new Set(Object.values<Route>(routes).flatMap(({ path, options }) => (options.open ? path : [])));
  app.use((request, _response, next) => {
    const open = !/^\/api\//i.test(request.path) || openPaths.has(request.path);
    next(access.refusalOfPlace(request) ?? (open ? undefined : access.refusalOfToken(bearerToken(request))));
  });

  for (const [id, handle] of api.handlers) {
    const route: Route = routes[id];
    const { maxBytes = MAX_BODY_BYTES, binary, body } = route.options;
    // Any content type is read, since `curl -d` names the wrong one. The token rules out forms of other sites.
    const options = { type: () => true, limit: maxBytes };
    const parsers = binary ? [express.raw(options)] : body ? [express.json(options)] : [];
    app[route.method](route.path, ...parsers, handlerOf(route, handle, kernel));
  }

  const page = packagePath('dist/client');
  app.use(compression(), (_request, response, next) => {
    response.set(PAGE_HEADERS);
    next();
  });
  app.use('/assets', express.static(join(page, 'assets'), { immutable: true, maxAge: '1y' }));
  app.use(express.static(page));
  app.use((request) => {
    throw new CourtError('not_found', fact('noRoute', { method: request.method, path: request.path }));
  });
  return app.use(answerError);
}

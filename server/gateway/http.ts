import { join } from 'node:path';
import compression from 'compression';
import express, { type ErrorRequestHandler, type Express, type RequestHandler, type Response } from 'express';
import type { ApiError } from '../../shared/wire.ts';
import { CourtError, messageOf, parseInput, STATUS_BY_CODE } from '../errors.ts';
import type { Kernel } from '../kernel/kernel.ts';
import { MAX_NESTING, nestsTooDeep } from '../nesting.ts';
import { packagePath } from '../package.ts';
import { type Access, bearerToken } from './access.ts';
import type { Api, Route } from './api.ts';

const MAX_BODY_BYTES = 4 * 1024 * 1024;

const PAGE_HEADERS = {
  // Nothing that a model writes can load from, or send to, another site.
  'Content-Security-Policy':
    "default-src 'self'; img-src 'self' data: blob:; font-src 'self' data:; style-src 'self' 'unsafe-inline'; " +
    "frame-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

function sendJson(response: Response, status: number, value: unknown): void {
  const body = JSON.stringify(value);
  response.writeHead(status, {
    'Content-Type': 'application/json; charset=utf-8',
    'Content-Length': Buffer.byteLength(body),
    'Cache-Control': 'no-store',
    'X-Content-Type-Options': 'nosniff',
  });
  response.end(body);
}

function handlerOf(route: Route, kernel: Kernel): RequestHandler {
  return async (request, response) => {
    if (route.body && nestsTooDeep(request.body))
      throw new CourtError('bad_input', `The body nests deeper than ${MAX_NESTING} levels.`);
    const answer = await route.handle({
      param: (name) => String(request.params[name]),
      body: route.body && parseInput(route.body, request.body ?? {}),
      query: route.query && parseInput(route.query, request.query),
      request,
      response,
    });
    if (response.headersSent) return;
    if (route.method !== 'get') await kernel.durable();
    sendJson(response, route.status ?? 200, answer === undefined ? {} : answer);
  };
}

function refusalOf(error: unknown): CourtError | undefined {
  if (error instanceof CourtError) return error;
  // Express and its body parser mark the faults of the caller with a status.
  const { status, limit } = (error ?? {}) as { status?: number; limit?: number };
  if (status === 413) return new CourtError('too_large', `The body is larger than the limit of ${limit} bytes.`);
  if (status && status < 500) return new CourtError('bad_input', `The request cannot be read: ${messageOf(error)}`);
  return undefined;
}

const answerError: ErrorRequestHandler = (error, _request, response, _next) => {
  const refusal = refusalOf(error);
  if (!refusal) console.error(error);
  if (response.headersSent) return void response.destroy();
  const body: ApiError = { error: { code: refusal?.code ?? 'internal', message: messageOf(refusal ?? error) } };
  sendJson(response, refusal ? STATUS_BY_CODE[refusal.code] : 500, body);
};

export function createApp(api: Api, access: Access, kernel: Kernel): Express {
  const app = express().disable('x-powered-by');
  const openPaths = new Set(api.routes.filter(({ open }) => open).map(({ path }) => path));
  app.use((request, _response, next) => {
    const open = !/^\/api\//i.test(request.path) || openPaths.has(request.path);
    next(access.refusalOfPlace(request) ?? (open ? undefined : access.refusalOfToken(bearerToken(request))));
  });

  for (const route of api.routes) {
    // Any content type is read, since `curl -d` names the wrong one. The token rules out forms of other sites.
    const options = { type: () => true, limit: route.maxBytes ?? MAX_BODY_BYTES };
    const parsers = route.binary ? [express.raw(options)] : route.body ? [express.json(options)] : [];
    app[route.method](route.path, ...parsers, handlerOf(route, kernel));
  }

  const page = packagePath('dist/client');
  app.use(compression(), (_request, response, next) => {
    response.set(PAGE_HEADERS);
    next();
  });
  app.use('/assets', express.static(join(page, 'assets'), { immutable: true, maxAge: '1y' }));
  app.use(express.static(page));
  app.use((request) => {
    throw new CourtError('not_found', `There is no ${request.method} ${request.path}.`);
  });
  return app.use(answerError);
}

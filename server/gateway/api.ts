import type { Request, Response } from 'express';
import type { z } from 'zod';

export interface Input<Body, Query> {
  /** A `:name` part of the path. */
  param(name: string): string;
  body: Body;
  query: Query;
  request: Request;
  /** For answers that are not JSON: write to it and return nothing. */
  response: Response;
}

export interface Route<Body = unknown, Query = unknown> {
  method: 'get' | 'post' | 'put' | 'patch' | 'delete';
  /** Such as `/api/edicts/:id`. */
  path: string;
  /** One line for the OpenAPI description. */
  summary: string;
  body?: z.ZodType<Body>;
  query?: z.ZodType<Query>;
  /** The body is bytes, such as an upload, and is found in `request.body`. */
  binary?: boolean;
  /** Defaults to 4 MB. */
  maxBytes?: number;
  /** The shape of the answer, for the description. */
  answer?: z.ZodType;
  /** Defaults to 200. */
  status?: number;
  /** Returns the JSON answer or throws `CourtError`. The answer to any method but GET waits until the journal is on disk. */
  handle(input: Input<Body, Query>): unknown;
}

/** The routes behind the token. The HTTP server and the OpenAPI description are both made from this list. */
export class Api {
  readonly routes: Route[] = [];

  route<Body = undefined, Query = undefined>(route: Route<Body, Query>): void {
    this.routes.push(route as Route);
  }
}

import type { Request, Response } from 'express';
import type { z } from 'zod';
import type { Shape, ShapeName } from '../../shared/answers/index.ts';

export interface Input<Body, Query> {
  /** A `:name` part of the path. */
  param(name: string): string;
  body: Body;
  query: Query;
  request: Request;
  response: Response;
}

/**
 * A shape's name for JSON, or that name in brackets for a list of them. A handler that writes to `response` itself
 * gives the shape of each content type instead, and none if it sends no body.
 */
export type Answer = ShapeName | readonly [ShapeName] | Record<`${string}/${string}`, ShapeName>;

type Returned<Given extends Answer> =
  Given extends Exclude<ShapeName, 'Done'>
    ? Shape<Given>
    : Given extends readonly [infer Item extends ShapeName]
      ? Shape<Item>[]
      : // biome-ignore lint/suspicious/noConfusingVoidType: such a handler returns nothing.
        void;

export interface Route<Body = unknown, Query = unknown, Given extends Answer = Answer> {
  /** Unique. A generated client names its method after it, so it is never changed. */
  id: string;
  method: 'get' | 'post' | 'put' | 'patch' | 'delete';
  /** Such as `/api/edicts/:id`. */
  path: string;
  /** One line for the OpenAPI description. */
  summary: string;
  /** It needs no token. */
  open?: boolean;
  body?: z.ZodType<Body>;
  query?: z.ZodType<Query>;
  /** The body is bytes, such as an upload, and is found in `request.body`. */
  binary?: boolean;
  /** Defaults to 4 MB. */
  maxBytes?: number;
  /** The compiler holds `handle` to it. Nothing checks it at run time. */
  answer: Given;
  /** Defaults to 200. */
  status?: number;
  /** Throws `CourtError` to refuse. The answer to any method but GET waits until the journal is on disk. */
  handle(input: Input<Body, Query>): NoInfer<Returned<Given> | Promise<Returned<Given>>>;
}

/** The HTTP server and the OpenAPI description are both made from this list of routes. */
export class Api {
  readonly routes: Route[] = [];

  route<const Given extends Answer, Body = undefined, Query = undefined>(route: Route<Body, Query, Given>): void {
    this.routes.push(route as Route);
  }
}

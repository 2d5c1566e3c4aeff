import type { z } from 'zod';
import type { Shape, ShapeName } from '../answers/index.ts';
import type * as inputs from './inputs.ts';
import { routes } from './table.ts';

export type Method = 'get' | 'post' | 'put' | 'patch' | 'delete';
type Inputs = typeof inputs;
type InputName = Extract<keyof Inputs, `${string}Schema`>;

/**
 * A shape's name for JSON, or that name in brackets for a list of them. A route whose handler writes to the response
 * itself gives the shape of each content type instead, and none if it sends no body.
 */
export type Answer = ShapeName | readonly [ShapeName] | Record<`${string}/${string}`, ShapeName>;

export interface RouteOptions {
  /** It needs no token. */
  open?: boolean;
  body?: InputName;
  query?: InputName;
  /** The body is bytes, such as an upload. */
  binary?: boolean;
  /** Defaults to 4 MB. */
  maxBytes?: number;
  /** Defaults to 200. */
  status?: number;
}

export interface Route {
  method: Method;
  path: string;
  answer: Answer;
  summary: string;
  options: RouteOptions;
}

type Routes = typeof routes;
export type RouteId = keyof Routes;

type ParamsIn<Path> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParamsIn<Rest>
  : Path extends `${string}:${infer Name}`
    ? Name
    : never;
export type ParamsOf<Id extends RouteId> = Record<ParamsIn<Routes[Id]['path']>, string>;

type SchemaOf<Id extends RouteId, Part extends string> =
  Routes[Id]['options'] extends Record<Part, infer Name extends InputName> ? Inputs[Name] : never;
/** The body or query as the handler gets it. */
export type Parsed<Id extends RouteId, Part extends string> = z.output<SchemaOf<Id, Part>>;
export type BodyOf<Id extends RouteId> = Routes[Id]['options'] extends { binary: true }
  ? Blob
  : z.input<SchemaOf<Id, 'body'>>;
/** A query travels as text, but is given as what it is read as. */
type QueryOf<Id extends RouteId, Sent = z.input<SchemaOf<Id, 'query'>>> = {
  [Key in keyof Sent]:
    | Parsed<Id, 'query'>[Key & keyof Parsed<Id, 'query'>]
    | (undefined extends Sent[Key] ? '' : never);
};

type Part<Name extends string, Value> = [Value] extends [never]
  ? unknown
  : Record<never, never> extends Value
    ? { [Key in Name]?: Value }
    : { [Key in Name]: Value };
/** What a caller gives: each `:name` of the path, and the `query` and `body` if the route has them. */
export type Args<Id extends RouteId> = ParamsOf<Id> & Part<'query', QueryOf<Id>> & Part<'body', BodyOf<Id>>;
/** `Args`, which may be left out if the route needs none, and then `Rest`. */
export type ArgsThen<Id extends RouteId, Rest extends unknown[] = [], Or = never> =
  Record<never, never> extends Args<Id>
    ? [args?: Args<Id> | Or, ...Partial<Rest>]
    : [args: Args<Id> | Or, ...Partial<Rest>];

export type AnswerOf<Id extends RouteId, Given = Routes[Id]['answer']> =
  Given extends Exclude<ShapeName, 'Done'>
    ? Shape<Given>
    : Given extends readonly [infer Item extends ShapeName]
      ? Shape<Item>[]
      : // biome-ignore lint/suspicious/noConfusingVoidType: such a handler returns nothing.
        void;

/** The request for one call. Empty values stay out of the query. */
export function requestOf(id: RouteId, args: unknown = {}): { method: string; url: string; body?: unknown } {
  const { query = {}, body, ...params } = args as Record<string, string> & { query?: object; body?: unknown };
  const path = routes[id].path.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(String(params[name])));
  const given = Object.entries(query).filter(([, value]) => (value ?? '') !== '');
  return {
    method: routes[id].method.toUpperCase(),
    url: given.length ? `${path}?${new URLSearchParams(given)}` : path,
    body,
  };
}

import type { Request, Response } from 'express';
import type { AnswerOf, ParamsOf, Parsed, RouteId } from '../../shared/routes/index.ts';
import * as inputs from '../../shared/routes/inputs.ts';

/** By the names that the table gives them. */
export const schemas = { ...inputs };

/** Throws `CourtError` to refuse. The answer to any method but GET waits until the journal is on disk. */
export type Handler<Id extends RouteId> = (input: {
  params: ParamsOf<Id>;
  body: Parsed<Id, 'body'>;
  query: Parsed<Id, 'query'>;
  /** A binary body is found here. */
  request: Request;
  response: Response;
}) => AnswerOf<Id> | Promise<AnswerOf<Id>>;

/** The handlers of the routes in `shared/routes/table.ts`. */
export class Api {
  readonly handlers = new Map<RouteId, (input: never) => unknown>();

  handle<Id extends RouteId>(id: Id, handler: NoInfer<Handler<Id>>): void {
    this.handlers.set(id, handler);
  }
}

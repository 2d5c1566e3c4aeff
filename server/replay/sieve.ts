import { FOLDER } from '../../shared/changes.ts';
import { mapText } from '../../shared/events/erase.ts';
import { type CourtEvent, eventSchemas } from '../../shared/events/index.ts';
import { type Mark, mapMarked } from '../../shared/events/marks.ts';
import type { Fact } from '../../shared/facts/index.ts';
import { type Extra, LEFT_OUT } from '../../shared/replay.ts';
import { TRAITS_BY_TOOL } from '../tools/catalogue.ts';
import type { Redact } from '../workspace/secrets.ts';
import {
  BUILT_IN_ARGUMENTS,
  COURT_ARGUMENTS,
  FIELDS,
  NAMES,
  type Needs,
  PLAIN_PARAMS,
  REFERENCES,
  type Scene,
} from './allowed.ts';

type Param = Fact['params'][string];

/** Lets through what `allowed.ts` names, and of that only what `clean` leaves. It takes a memorial's events in order. */
export class Sieve {
  /** All that has come through, for the user to read. */
  readonly texts = new Set<string>();
  private readonly scene: Scene = { holders: new Set(), vaultCalls: new Set() };
  private readonly standIns = new Map<string, string>();
  /** An issue may repeat what an official has told the emperor. */
  private readonly said = new Set<string>();

  constructor(
    private readonly included: readonly Extra[],
    readonly clean: Redact,
  ) {}

  readonly pass = (text: string): string => {
    const cleaned = this.clean(text);
    if (cleaned.trim() && cleaned !== LEFT_OUT) this.texts.add(cleaned);
    return cleaned;
  };

  event(event: CourtEvent): CourtEvent {
    const { seq, id, edictId, type, source, parent, at } = event;
    if (event.type === 'assignment_opened' && event.payload.brief === undefined)
      this.scene.holders.add(event.payload.assignment);
    if (event.type === 'memories_used' && event.payload.call) this.scene.vaultCalls.add(event.payload.call);
    const payload = mapMarked(event.payload, eventSchemas[type], (value, mark, field) =>
      this.field(event, value, mark, field),
    );
    return { seq, id, edictId, type, source, parent, at, payload } as CourtEvent;
  }

  private allows(needs: Needs | undefined): boolean {
    return needs?.every((extra) => this.included.includes(extra)) ?? false;
  }

  private field(event: CourtEvent, value: unknown, mark: Mark, field: string): unknown {
    const rule = FIELDS[event.type]?.[field];
    const needs = typeof rule === 'function' ? rule(event.payload as never, this.scene) : rule;
    const shown = this.allows(needs);
    switch (mark) {
      case 'nestedEvent':
        return this.event(value as CourtEvent);
      case 'id':
        return this.id(value as string, field.split('.').at(-1) as string, shown);
      case 'text':
      case 'sentence':
        if (needs?.length === 0 && typeof value === 'string') this.said.add(value);
        return this.words(value as Param, shown);
      case 'json':
        if (!needs) return undefined;
        return shown ? this.json(value) : this.plainArguments(toolOf(event, value), value);
      default:
        return undefined;
    }
  }

  /** Equal ids get equal stand-ins, since the fold compares them. A hash would confirm a guess at a file's content. */
  private id(id: string, name: string, shown: boolean): string {
    if (REFERENCES.has(name) || id === FOLDER) return id;
    if (NAMES.has(name) || shown) return this.pass(id);
    if (!this.standIns.has(id)) this.standIns.set(id, `x${this.standIns.size}`);
    return this.standIns.get(id) as string;
  }

  private words(value: Param, shown: boolean): Param {
    if (typeof value === 'number' || value === '') return value;
    if (typeof value === 'string') return shown || this.said.has(value) ? this.pass(value) : LEFT_OUT;
    if (Array.isArray(value)) return value.map((item) => this.words(item, shown)) as Param;
    const params = Object.entries(value.params).map(([name, param]) => [
      name,
      this.words(param, shown || PLAIN_PARAMS.has(name)),
    ]);
    return { code: value.code, params: Object.fromEntries(params) };
  }

  private json(value: unknown): unknown {
    return mapText(value, this.pass);
  }

  private plainArguments(tool: string, args: unknown): unknown {
    const rules = COURT_ARGUMENTS.get(tool) ?? (Object.hasOwn(TRAITS_BY_TOOL, tool) ? BUILT_IN_ARGUMENTS : {});
    const given = Object(args) as Record<string, unknown>;
    const shown = Object.keys(rules).filter((name) => given[name] !== undefined && this.allows(rules[name]));
    return shown.length > 0 ? Object.fromEntries(shown.map((name) => [name, this.json(given[name])])) : LEFT_OUT;
  }
}

/** The tool that these arguments are for, where the event says so. */
function toolOf(event: CourtEvent, args: unknown): string {
  if (event.type === 'model_finished') return event.payload.calls?.find((call) => call.args === args)?.name ?? '';
  return event.type === 'approval_request' ? event.payload.tool : '';
}

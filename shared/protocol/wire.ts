import type { Protocol } from '../events/protocol.ts';

export interface Finding {
  severity: 'error' | 'warning';
  file: string;
  /** Absent when the fault is the whole file's. */
  line?: number;
  cause: string;
  /** Something that the file says has no effect, which a run should mention too. */
  ignored?: boolean;
}

/** `POST /api/protocols/check`. There is no `protocol` while there is an error. */
export interface Checked {
  protocol?: Protocol;
  findings: Finding[];
}

/** `GET /api/protocols` */
export interface ProtocolEntry {
  /** What an edict names it by. */
  id: string;
  origin: 'shipped' | 'own';
  name: string;
  description: string;
  hats: string[];
  /** The first error, if it cannot be run. */
  error?: string;
}

/** `GET /api/protocols/:id` */
export interface ProtocolText {
  id: string;
  origin: ProtocolEntry['origin'];
  text: string;
}

/** `POST /api/topics` */
export interface Emitted {
  edict: string;
  /** The hats that take it. */
  takers: string[];
}

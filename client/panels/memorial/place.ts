import { createContext } from 'react';

export interface Place {
  /** The address of the memorial on screen. */
  base: string[];
  /** What is shown is the past, and cannot be steered. */
  replaying: boolean;
  /** It is not in this court's journal at all. */
  recorded: boolean;
  /** Its files can be opened. */
  filed: boolean;
}

export const PlaceContext = createContext<Place>({ base: [], replaying: false, recorded: false, filed: true });

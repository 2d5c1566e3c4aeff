/** What a tool can do, from the most harmless on. Code that treats a kind of tool alike asks for this, not for names. */
export const TRAITS = ['reads', 'writes', 'executes', 'network'] as const;
export type Trait = (typeof TRAITS)[number];

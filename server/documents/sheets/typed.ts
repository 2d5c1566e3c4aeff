import { DAY_MS, DAY_ZERO } from '../tables/grid.ts';

const STRINGS_AND_SHEETS = /("(?:[^"]|"")*"|'(?:[^']|'')*')/;
/** These reach the network, other files or other programs. */
const OUTWARD =
  /\||\[[^\]]*\][^!,()+*/&=<>-]*!|\b(WEBSERVICE|HYPERLINK|IMAGE|RTD|DDE|CALL|REGISTER(\.ID)?|EXEC|PY|COPILOT|STOCKHISTORY|TRANSLATE|DETECTLANGUAGE|CUBE\w+|IMPORT\w+)\s*\(/i;
/** Their results would run into the cells around them. */
const SPILLING =
  /\b(FILTER|SORT|SORTBY|UNIQUE|SEQUENCE|TRANSPOSE|[HV]STACK|TEXTSPLIT|TOCOL|TOROW|RANDARRAY|LET|LAMBDA)\s*\(/i;
/** A file names the functions that came after Excel 2007 with a prefix: [MS-XLSX] 2.2.2. */
const NEWER =
  /(?<![\w.])(CONCAT|TEXTJOIN|TEXTBEFORE|TEXTAFTER|IFS|IFNA|SWITCH|MAXIFS|MINIFS|XLOOKUP|XMATCH|XOR|DAYS|ISOWEEKNUM|ISFORMULA|FORMULATEXT|NUMBERVALUE|UNICHAR|UNICODE|RRI|PDURATION|(?!ERROR\.|NETWORKDAYS\.|WORKDAY\.|ISO\.)[A-Z]+(?:\.[A-Z0-9]+)+)(?=\()/gi;

/** A formula that an official gave, as a file holds it. Throws if it would do more than compute one cell. */
export function storedFormula(formula: string): string {
  const pieces = formula.split(STRINGS_AND_SHEETS);
  const code = pieces.filter((_, at) => at % 2 === 0).join('');
  if (OUTWARD.test(code) || pieces.some((piece) => /^'.*[[\\/]/.test(piece))) {
    throw new Error(`=${formula} would reach outside the workbook. Begin it with ' to keep it as text.`);
  }
  const spilling = SPILLING.exec(code)?.[1];
  if (spilling) throw new Error(`${spilling} cannot be written. Use a query, or one plain formula for each cell.`);
  return pieces
    .map((piece, at) => (at % 2 === 1 ? piece : piece.replace(NEWER, (name) => `_xlfn.${name.toUpperCase()}`)))
    .join('');
}

/** Excel's number for an ISO date. Undefined for any other text. */
export function serialOf(text: string): number | undefined {
  const time = /^(19|2\d)\d\d-\d\d-\d\d$/.test(text) ? Date.parse(text) : Number.NaN;
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(text) ? (time - DAY_ZERO) / DAY_MS : undefined;
}

/** Excel reads `_x0041_` in a cell as a letter unless its first sign is written that way too. */
export const cellText = (text: string): string => text.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_');

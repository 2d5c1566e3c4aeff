const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const ENDINGS: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };

function roman(number: number): string {
  const [letters, worth] = ROMAN.find(([, value]) => value <= number) ?? [];
  return worth ? letters + roman(number - worth) : '';
}

const lettered = (number: number): string =>
  String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));

function chinese(number: number, digits = '零一二三四五六七八九', units = '千百十'): string {
  const places = [...String(number).padStart(4, '0')];
  const written = places.map((digit, at) => digits[Number(digit)] + (digit === '0' ? '' : (units[at] ?? '')));
  return written
    .join('')
    .replace(/^零+|零+$/g, '')
    .replace(/零+/g, '零')
    .replace(/^一十/, '十');
}

/** By Word's names for them. */
const STYLES: Record<string, (number: number) => string | undefined> = {
  lowerLetter: lettered,
  upperLetter: (number) => lettered(number).toUpperCase(),
  lowerRoman: roman,
  upperRoman: (number) => roman(number).toUpperCase(),
  decimalZero: (number) => String(number).padStart(2, '0'),
  ordinal: (number) => number + (ENDINGS[new Intl.PluralRules('en', { type: 'ordinal' }).select(number)] ?? 'th'),
  chineseCounting: chinese,
  chineseCountingThousand: chinese,
  japaneseCounting: chinese,
  taiwaneseCounting: chinese,
  taiwaneseCountingThousand: chinese,
  chineseLegalSimplified: (number) => chinese(number, '零壹贰叁肆伍陆柒捌玖', '仟佰拾'),
  ideographLegalTraditional: (number) => chinese(number, '零壹貳參肆伍陸柒捌玖', '仟佰拾'),
  ideographTraditional: (number) => '甲乙丙丁戊己庚辛壬癸'[number - 1],
  decimalEnclosedCircle: (number) => (number <= 20 ? String.fromCharCode(0x245f + number) : undefined),
  decimalEnclosedCircleChinese: (number) => STYLES.decimalEnclosedCircle?.(number),
  none: () => '',
};

/** The number of a list item or clause. A style that is not known gives digits. */
export function counted(number: number, style = 'decimal'): string {
  const isKnown = number > 0 && number < 10_000 && Object.hasOwn(STYLES, style);
  return (isKnown ? STYLES[style]?.(number) : undefined) ?? String(number);
}

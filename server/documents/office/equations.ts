import { bracketed } from '../markup.ts';
import { all, child, elements, textIn, val, type XmlElement } from '../xml.ts';

const scripts = (below = '', above = ''): string =>
  (below && `_${bracketed(below)}`) + (above && `^${bracketed(above)}`);

/** An equation of Word or PowerPoint on one line, as in `(a+b)/2^n`. */
export function equationText(element: XmlElement | undefined): string {
  if (!element || element.name.endsWith('Pr') || element.name === 'del') return '';
  const part = (name: string): string => equationText(child(element, name));
  const each = (name: string, parent = element): string[] => elements(parent, name).map(equationText);
  const setting = (name: string): string | undefined => val(element, `${element.name}Pr`, name);
  switch (element.name) {
    case 't':
      return textIn(element);
    case 'f':
      return `${bracketed(part('num'))}${setting('type') === 'noBar' ? ' choose ' : '/'}${bracketed(part('den'))} `;
    case 'sSup':
    case 'sSub':
    case 'sSubSup':
      return `${bracketed(part('e')).replace(/^\((\([^()]*\))\)$/, '$1')}${scripts(part('sub'), part('sup'))} `;
    case 'sPre':
      return `${scripts(part('sub'), part('sup'))} ${part('e')}`;
    case 'rad':
      return part('deg') ? `root(${part('deg')}, ${part('e')})` : `√(${part('e')})`;
    case 'nary':
      return `${setting('chr') ?? '∫'}${scripts(part('sub'), part('sup'))} ${part('e')}`;
    case 'd':
      return (setting('begChr') ?? '(') + each('e').join(setting('sepChr') ?? '|') + (setting('endChr') ?? ')');
    case 'func':
      return `${part('fName')} ${part('e')}`;
    case 'limLow':
      return part('e') + scripts(part('lim'));
    case 'limUpp':
      return part('e') + scripts('', part('lim'));
    case 'acc':
      return bracketed(part('e')) + (setting('chr') ?? '\u0302');
    case 'bar':
      return `bar(${part('e')})`;
    case 'm':
      return `[${elements(element, 'mr')
        .map((row) => each('e', row).join(', '))
        .join('; ')}]`;
    case 'eqArr':
      return each('e').join('; ');
    default:
      return elements(element).map(equationText).join('').trim();
  }
}

/** OpenDocument keeps an equation as MathML, beside the line that its author typed. */
export function mathMlText(math: XmlElement): string {
  return textIn(all(math, 'annotation')[0] ?? math);
}

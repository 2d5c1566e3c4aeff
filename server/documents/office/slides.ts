import { fact } from '../../../shared/facts/index.ts';
import { ToldError } from '../../errors.ts';
import { aside, blocksText, by, heading } from '../markup.ts';
import type { Passage } from '../passages.ts';
import { all, child, elements, textIn, type XmlElement } from '../xml.ts';
import { drawnBlocks, isOn, type Source, shapeText, targetOf } from './drawings.ts';

/** A placeholder without a type holds the slide's body. Undefined for a shape that is no placeholder. */
function roleOf(shape: XmlElement): string | undefined {
  const placeholder = child(shape, 'nvSpPr', 'nvPr', 'ph');
  return placeholder && (placeholder.attributes.type ?? 'obj');
}

function slideBlocks(slide: XmlElement | undefined, source: Source): string[] {
  const shapes = all(child(slide, 'cSld', 'spTree'), 'sp', 'pic', 'graphicFrame', 'cxnSp');
  const isTitle = (shape: XmlElement): boolean => /title$/i.test(roleOf(shape) ?? '') && roleOf(shape) !== 'subTitle';
  const titles = shapes.filter(isTitle).map((shape) => shapeText(child(shape, 'txBody'), source));
  const rest = shapes.flatMap((shape) => {
    if (isTitle(shape) || roleOf(shape) === 'sldNum') return [];
    return roleOf(shape) === 'obj' ? shapeText(child(shape, 'txBody'), source, true) : drawnBlocks(shape, source);
  });
  return [...titles.filter(Boolean).map((title) => heading(1, title)), ...rest];
}

/** What a layout or master prints on each of its slides. Their placeholders hold only prompts. */
function backdrop(source: Source): string[] {
  const { archive, path } = source;
  const layouts = archive.targets(path, 'slideLayout');
  return [...layouts, ...layouts.flatMap((layout) => archive.targets(layout, 'slideMaster'))].flatMap((at) =>
    all(archive.xml(at), 'sp').flatMap((shape) =>
      roleOf(shape) ? [] : shapeText(child(shape, 'txBody'), { ...source, path: at }),
    ),
  );
}

export function slidePassages(deck: Source): Passage[] {
  const { archive } = deck;
  const people = ['commentAuthors', 'authors'].flatMap((type) =>
    elements(archive.xml(archive.targets(deck.path, type)[0])),
  );
  const commentsIn = (parent: XmlElement | undefined): string[] =>
    all(parent, 'cm', 'reply').flatMap((comment) => {
      const author = people.find(({ attributes }) => attributes.id === comment.attributes.authorId)?.attributes.name;
      const text = textIn(child(comment, 'text')) || shapeText(child(comment, 'txBody'), deck);
      return [aside(by('comment', author), text), ...commentsIn(comment)];
    });
  const printed = new Set<string>();
  return elements(child(archive.xml(deck.path), 'sldIdLst')).map(({ attributes }, index) => {
    const source = { ...deck, path: targetOf(deck, attributes['r:id']) ?? '' };
    const slide = archive.xml(source.path);
    if (!slide) throw new ToldError(fact('partUnopened', { what: 'slide', name: index + 1 }));
    const notes = archive
      .targets(source.path, 'notesSlide')
      .flatMap((path) =>
        all(archive.xml(path), 'sp').flatMap((shape) =>
          (roleOf(shape) ?? 'body') === 'body' ? shapeText(child(shape, 'txBody'), { ...source, path }) : [],
        ),
      );
    const blocks = [
      isOn(slide.attributes.show ?? '1') ? '' : '[This slide is hidden.]',
      ...slideBlocks(slide, source),
      ...backdrop(source).flatMap((text) =>
        printed.has(text) || !printed.add(text) ? [] : aside('On the layout', text),
      ),
      aside('Notes', notes.join('\n')),
      ...archive.targets(source.path, 'comments').flatMap((path) => commentsIn(archive.xml(path))),
    ];
    return { place: `slide ${index + 1}`, text: blocksText(blocks) || '[This slide is blank.]' };
  });
}

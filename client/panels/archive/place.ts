import { type RefObject, useLayoutEffect, useRef } from 'react';

/** How far the reader had come, for the way back from a memorial. */
export const place = { of: '' as string | undefined, pages: 1, top: 0 };

/** Scrolls the list back to where it was, as its pages arrive. The list `of` another project starts at its top. */
export function useKeptScroll(of: string | undefined): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  if (place.of !== of) Object.assign(place, { of, pages: 1, top: 0 });
  useLayoutEffect(() => {
    const list = ref.current as HTMLDivElement;
    const remember = (): void => {
      place.top = list.scrollTop;
    };
    const arrivals = new MutationObserver(() => {
      list.scrollTop = place.top;
      if (list.querySelector('.loading')) return;
      arrivals.disconnect();
      list.addEventListener('scroll', remember, { passive: true });
    });
    arrivals.observe(list, { childList: true });
    return () => {
      arrivals.disconnect();
      list.removeEventListener('scroll', remember);
    };
  }, []);
  return ref;
}

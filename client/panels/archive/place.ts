import { type RefObject, useLayoutEffect, useRef } from 'react';

/** How far the reader had come, for the way back from a memorial. */
export const place = { pages: 1, top: 0 };

/** Scrolls the list back to where it was, as its pages arrive. */
export function useKeptScroll(): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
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

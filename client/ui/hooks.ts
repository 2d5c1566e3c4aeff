import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { replayStore } from '../store/replay.ts';

/** The time, second by second; in a replay, the time on the slider. */
export function useNow(): number {
  const [now, setNow] = useState(Date.now);
  const replayed = useStore(replayStore, ({ replay }) => replay?.memorial.updatedAt);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return replayed ?? now;
}

/** Hears each key that is pressed anywhere in the page. */
export function useKeys(listener: (event: KeyboardEvent) => void): void {
  const hear = useEffectEvent(listener);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => hear(event);
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}

const NEAR_END_PX = 40;

/** While `active`, keeps a scrolling box at its end as its one child grows, unless the reader has scrolled up. */
export function useFollowEnd<Box extends HTMLElement>(fromStart: boolean, active = true): RefObject<Box | null> {
  const ref = useRef<Box>(null);
  const first = useRef(fromStart);
  useLayoutEffect(() => {
    const box = ref.current;
    if (!active || !box?.firstElementChild) return;
    let following = first.current;
    let lastTop = box.scrollTop;
    const onScroll = (): void => {
      const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX;
      if (atEnd || box.scrollTop < lastTop) following = atEnd;
      lastTop = box.scrollTop;
    };
    const observer = new ResizeObserver(() => {
      if (following) box.scrollTop = box.scrollHeight;
      else following = box.scrollHeight <= box.clientHeight;
    });
    observer.observe(box.firstElementChild);
    box.addEventListener('scroll', onScroll, { passive: true });
    return () => {
      observer.disconnect();
      box.removeEventListener('scroll', onScroll);
    };
  }, [active]);
  return ref;
}

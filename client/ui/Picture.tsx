import { type ReactElement, useEffect, useState } from 'react';
import { messageOf, request } from '../store/api.ts';
import { Loading, Problem } from './states.tsx';
import './picture.css';

/** A picture from the API, which a plain `img` could not fetch without the token. */
export function Picture({ url, name, mime }: { url: string; name: string; mime: string }): ReactElement {
  const [state, setState] = useState<{ source?: string; error?: string }>({});
  useEffect(() => {
    // A data URL has no origin. An SVG opened from a blob URL would have this page's.
    const reader = new FileReader();
    reader.onload = () => setState({ source: reader.result as string });
    request({ method: 'GET', url, body: undefined })
      .then((response) => response.blob())
      .then((bytes) => reader.readAsDataURL(new Blob([bytes], { type: mime })))
      .catch((error) => setState({ error: messageOf(error) }));
  }, [url, mime]);
  if (state.error) return <Problem error={state.error} />;
  return state.source ? <img className="picture" src={state.source} alt={name} /> : <Loading />;
}

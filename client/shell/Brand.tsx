import type { ReactElement } from 'react';
import { say } from '../i18n/index.ts';
import { href } from '../store/route.ts';

export function Brand(): ReactElement {
  return (
    <a className="brand" href={href()}>
      <span className="stamp" aria-hidden="true">
        朱
      </span>
      <h1>{say(['Vermilion', '朱批', '朱批'])}</h1>
    </a>
  );
}

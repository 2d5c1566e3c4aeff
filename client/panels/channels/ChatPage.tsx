import type { ReactElement } from 'react';
import { Telegram } from './Telegram.tsx';
import { Webhook } from './Webhook.tsx';

export default function ChatPage(): ReactElement {
  return (
    <div className="stack entry-sections">
      <Telegram />
      <Webhook />
    </div>
  );
}

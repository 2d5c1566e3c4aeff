import { type ReactElement, useState } from 'react';
import { useStore } from 'zustand';
import { messages } from '../i18n/index.ts';
import { signIn } from '../store/connection.ts';
import { preferences } from '../store/preferences.ts';
import { Button, Field, Portrait, Problem } from '../ui/index.ts';

const t = messages({
  title: ['The gate is shut', '宫门未开', '宮門未開'],
  how: [
    'Open the link that Vermilion printed in the terminal when it started, or paste it here.',
    '请打开 Vermilion 启动时在终端打印的链接，或将它粘贴到这里。',
    '請開啟 Vermilion 啟動時在終端機印出的連結，或將它貼到這裡。',
  ],
  token: ['Link or access token', '链接或访问令牌', '連結或存取權杖'],
  refused: ['The server refused that token.', '服务器拒绝了这个令牌。', '伺服器拒絕了這個權杖。'],
  enter: ['Sign in', '登录', '登入'],
});

export function SignIn(): ReactElement {
  const [text, setText] = useState('');
  const tried = useStore(preferences, ({ token }) => token !== '');
  return (
    <main className="gate">
      <form
        className="paper frame stack"
        onSubmit={(event) => {
          event.preventDefault();
          signIn(text);
        }}
      >
        <div className="gate-guards">
          <Portrait official="war" size={72} />
          <span className="stamp" aria-hidden="true">
            朱
          </span>
          <Portrait official="justice" size={72} />
        </div>
        <h1>{t('title')}</h1>
        <p>{t('how')}</p>
        <Field label={t('token')}>
          <input
            type="password"
            autoComplete="current-password"
            required
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
        </Field>
        <Problem error={tried ? t('refused') : null} />
        <Button kind="primary" type="submit">
          {t('enter')}
        </Button>
      </form>
    </main>
  );
}

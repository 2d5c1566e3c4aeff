/** Why Telegram, the webhook or a schedule does not work just now. */
// biome-ignore format: one message a line
export const channels = {
  telegramUnreachable: ['Telegram cannot be reached ({code}).', '连不上 Telegram（{code}）。', '連不上 Telegram（{code}）。'],
  noResponse: ['no answer', '没有回应', '沒有回應'],
  telegramTokenRefused: ['Telegram refuses the token. Copy it again from @BotFather.', 'Telegram 拒绝了这个令牌，请从 @BotFather 重新复制。', 'Telegram 拒絕了這個權杖，請從 @BotFather 重新複製。'],
  telegramBotTaken: ['Another program is using this bot: {text}', '另一个程序正在使用这个机器人：{text}', '另一個程式正在使用這個機器人：{text}'],
  telegramSaid: ['Telegram: {text}', 'Telegram 答复：{text}', 'Telegram 回覆：{text}'],
  telegramFileWithheld: ['Telegram did not hand over the file. Send it again.', 'Telegram 没有交出这个文件，请再发一次。', 'Telegram 沒有交出這個檔案，請再傳一次。'],
  telegramTokenUnset: ['The variable {variable} is not set.', '变量 {variable} 尚未设置。', '變數 {variable} 尚未設定。'],
  webhookUnsigned: ['Nothing is sent unsigned, and the variable {variable} is not set.', '未签名的消息不会发出，而变量 {variable} 尚未设置。', '未簽章的訊息不會送出，而變數 {variable} 尚未設定。'],
  webhookUnreachable: ['The webhook cannot be reached: {cause}', '连不上 webhook：{cause}', '連不上 webhook：{cause}'],
  webhookAnswered: ['The webhook answered {code}.', 'Webhook 返回了 {code}。', 'Webhook 傳回了 {code}。'],
  previousRunUnfinished: ['The previous run has not finished.', '上一次还没有办完。', '上一次還沒有辦完。'],
  blanksUnattended: ['Nobody is there to fill in: {names}. Give each a default.', '届时无人填写：{names}。请为每一项设定默认值。', '屆時無人填寫：{names}。請為每一項設定預設值。'],
  cronFields: ['expected five fields: minute, hour, day of the month, month and weekday', '应有五项：分、时、日、月、星期', '應有五項：分、時、日、月、星期'],
} as const;

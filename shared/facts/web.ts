/** Search, sources and the browser. */
// biome-ignore format: one message a line
export const web = {
  noSearch: ['The court cannot search the web yet. Under Settings > Web, choose SearXNG, Brave or Tavily; a model of Anthropic, OpenAI or Gemini searches with no further key.', '朝廷还不能搜索网页。请在“设置 > 网络”中选用 SearXNG、Brave 或 Tavily；若用 Anthropic、OpenAI 或 Gemini 的模型，则无须另配密钥。', '朝廷還不能搜尋網頁。請在「設定 > 網路」中選用 SearXNG、Brave 或 Tavily；若用 Anthropic、OpenAI 或 Gemini 的模型，則無須另配金鑰。'],
  searchKeyMissing: ['{service} needs a key. Enter it under Settings > Web, or set {variable}.', '{service} 需要密钥。请在“设置 > 网络”中填写，或设置 {variable}。', '{service} 需要金鑰。請在「設定 > 網路」中填寫，或設定 {variable}。'],
  searchRefused: ['{service} refused the search ({status}): {detail}', '{service} 拒绝了搜索（{status}）：{detail}', '{service} 拒絕了搜尋（{status}）：{detail}'],
  searchFailed: ['The search through {service} failed: {cause}', '通过 {service} 搜索失败：{cause}', '透過 {service} 搜尋失敗：{cause}'],
  searchUnreadable: ['its answer is not a list of results. Check the address.', '它的回答不是搜索结果，请检查地址。', '它的回答不是搜尋結果，請檢查網址。'],
  searchNotMade: ['its model made no search. Another service can be chosen under Settings > Web.', '它的模型没有执行搜索。可在“设置 > 网络”中改用其他服务。', '它的模型沒有執行搜尋。可在「設定 > 網路」中改用其他服務。'],
  searxngNoJson: ['it does not give JSON. Add json to search.formats in its settings.yml.', '它不提供 JSON。请在其 settings.yml 的 search.formats 中加入 json。', '它不提供 JSON。請在其 settings.yml 的 search.formats 中加入 json。'],
  citedUnfetched: ['{where, select, reply {The reply} other {{where}}} cites {address}, which was never fetched.', '{where, select, reply {回复} other {{where} }}引用了 {address}，但从未读取过它。', '{where, select, reply {回覆} other {{where} }}引用了 {address}，但從未讀取過它。'],
  quoteNotInSource: ['{where, select, reply {The reply} other {{where}}} quotes “{quote}”, which is not in what was read of {address}.', '{where, select, reply {回复} other {{where} }}引述了“{quote}”，但所读的 {address} 中没有这段话。', '{where, select, reply {回覆} other {{where} }}引述了「{quote}」，但所讀的 {address} 中沒有這段話。'],
  noCopy: ['This memorial keeps no copy of {address}.', '这份奏折没有留存 {address} 的副本。', '這份奏摺沒有留存 {address} 的副本。'],
  noBrowser: ['No Chrome, Edge or Chromium was found. Install one, or fetch one under Settings > Web.', '没有找到 Chrome、Edge 或 Chromium。请安装其一，或在“设置 > 网络”中下载。', '找不到 Chrome、Edge 或 Chromium。請安裝其一，或在「設定 > 網路」中下載。'],
  browserNotFetched: ['The browser could not be fetched: {cause}', '浏览器下载失败：{cause}', '瀏覽器下載失敗：{cause}'],
  typesOutside: ['It enters text on {host}, which can read it at once.', '将在 {host} 上输入文字，该网站立即就能读到。', '將在 {host} 上輸入文字，該網站立即就能讀到。'],
  submitsOutside: ['The click submits something on {host}. Nothing has been sent yet.', '这次点击会在 {host} 上提交内容，目前尚未发出。', '這次點擊會在 {host} 上送出內容，目前尚未發出。'],
  clicksOutside: ['It clicks on {host}, which may submit something.', '将在 {host} 上点击，可能会提交内容。', '將在 {host} 上點擊，可能會送出內容。'],
  ownPageOnline: ['It lets a page made from your files reach the internet.', '将允许由您的文件生成的网页连接互联网。', '將允許由您的檔案產生的網頁連上網際網路。'],
} as const;

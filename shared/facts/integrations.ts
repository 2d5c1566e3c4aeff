/** MCP servers, signing in to them, and skills. */
// biome-ignore format: one message a line
export const integrations = {
  mcpFailed: ['The MCP server "{name}" failed: {cause}', 'MCP 服务器“{name}”出错：{cause}', 'MCP 伺服器「{name}」出錯：{cause}'],
  mcpStarting: ['The MCP server "{name}" is still starting', 'MCP 服务器“{name}”仍在启动', 'MCP 伺服器「{name}」仍在啟動'],
  mcpStopped: ['it has stopped', '它已停止运行', '它已停止執行'],
  mcpChanged: ['its settings have changed', '它的设置已更改', '它的設定已變更'],
  mcpSlow: ['it did not answer in time', '它没有及时应答', '它沒有及時回應'],
  mcpTooLarge: ['its answer is larger than {n} MB', '它的应答超过了 {n} MB', '它的回應超過了 {n} MB'],
  mcpTooManyTools: ['it lists more than {n} tools or {pages} pages', '它列出的工具超过 {n} 件或 {pages} 页', '它列出的工具超過 {n} 件或 {pages} 頁'],
  mcpRefused: ['it refused the credentials (HTTP {status}); check its headers', '它不接受所给的凭据（HTTP {status}），请检查 headers', '它不接受所給的憑證（HTTP {status}），請檢查 headers'],
  mcpStatus: ['it answered HTTP {status} ({text})', '它返回了 HTTP {status}（{text}）', '它傳回了 HTTP {status}（{text}）'],
  mcpUnreachable: ['it cannot be reached ({text})', '无法连上它（{text}）', '無法連上它（{text}）'],
  mcpSaid: ['{cause}. It said: {text}', '{cause}。它的输出：{text}', '{cause}。它的輸出：{text}'],
  programNotFound: ['"{path}" was not found; install it, or give its full path', '找不到“{path}”，请先安装，或写出完整路径', '找不到「{path}」，請先安裝，或寫出完整路徑'],
  programLacks: ['its {field}, {path}, does not exist', '它的 {field}（{path}）不存在', '它的 {field}（{path}）不存在'],
  variableUnset: ['the variable {name} is not set', '变量 {name} 尚未设置', '變數 {name} 尚未設定'],
  renameOne: ['To rename a server, leave only that one in the text.', '要给服务器改名，请只保留这一个服务器的配置。', '要給伺服器改名，請只保留這一個伺服器的設定。'],
  notToml: ['That is not TOML: {text}', '这不是有效的 TOML：{text}', '這不是有效的 TOML：{text}'],
  notAnAddCommand: ['That command cannot be read. It needs a name, then an address or a program, with no shell variable outside single quotes.', '读不懂这条命令。它须先写名称，再写地址或程序，且单引号之外不能有 shell 变量。', '讀不懂這條指令。它須先寫名稱，再寫網址或程式，且單引號之外不能有 shell 變數。'],

  signInNeeded: ['it needs you to sign in, under Settings, MCP servers', '需要您在“设置”的“MCP 服务器”中登录', '需要您在「設定」的「MCP 伺服器」中登入'],
  signInFailed: ['Signing in to "{name}" failed: {cause}', '登录“{name}”失败：{cause}', '登入「{name}」失敗：{cause}'],
  signInLocal: ['Only a server with a url can be signed in to.', '只有以 url 连接的服务器才能登录。', '只有以 url 連線的伺服器才能登入。'],
  signInStale: ['This sign-in has expired or was used already. Start it again under Settings, MCP servers.', '这次登录已过期或已用过，请在“设置”的“MCP 服务器”中重新开始。', '這次登入已過期或已用過，請在「設定」的「MCP 伺服器」中重新開始。'],
  signInDenied: ['the service did not grant access ({text})', '对方没有授权（{text}）', '對方沒有授權（{text}）'],
  signInElsewhere: ['the answer came from another service than the one that was asked', '应答来自另一个服务，并非所请求的那个', '回應來自另一個服務，並非所請求的那個'],
  signInInsecure: ['{url} is not an https address', '{url} 不是 https 地址', '{url} 不是 https 網址'],
  signInNeedsClient: ['the service registers no apps by itself. Register one with the redirect address {url}, and give its oauth.clientId', '该服务不接受自动注册。请以回调地址 {url} 注册一个应用，再填写 oauth.clientId', '該服務不接受自動註冊。請以回呼網址 {url} 註冊一個應用程式，再填寫 oauth.clientId'],

  skillBuiltInName: ['"{name}" is the name of a built-in skill. Choose another name, or edit that skill.', '“{name}”是内置技能的名称。请另取一个名称，或直接编辑该技能。', '「{name}」是內建技能的名稱。請另取一個名稱，或直接編輯該技能。'],
} as const;

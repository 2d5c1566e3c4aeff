import type { Text } from '../index.ts';

/** Why a model call failed, and what to change. */
export default [
  [
    'The provider "{name}" refused the key in {variable}.',
    '服务商“{name}”拒绝了 {variable} 中的密钥。',
    '服務商「{name}」拒絕了 {variable} 中的金鑰。',
  ],
  [
    'Type a valid key on the settings page, or change that variable.',
    '请在设置页填入有效的密钥，或修改该变量。',
    '請在設定頁填入有效的金鑰，或修改該變數。',
  ],
  ['The provider "{name}" wants a key.', '服务商“{name}”需要密钥。', '服務商「{name}」需要金鑰。'],
  ['The provider "{name}" has no key.', '服务商“{name}”还没有密钥。', '服務商「{name}」還沒有金鑰。'],
  [
    'Type one on the settings page, or set {variable} in the environment or .env.',
    '请在设置页填入，或在环境变量或 .env 中设置 {variable}。',
    '請在設定頁填入，或在環境變數或 .env 中設定 {variable}。',
  ],
  [
    'Type one on the settings page, or set {variable}.',
    '请在设置页填入，或设置 {variable}。',
    '請在設定頁填入，或設定 {variable}。',
  ],
  ['Type one on the settings page, or {cause}.', '请在设置页填入，或{cause}。', '請在設定頁填入，或{cause}。'],
  ['name its variable in apiKeyEnv', '在 apiKeyEnv 中写明其变量名', '在 apiKeyEnv 中寫明其變數名稱'],
  [
    'The provider "{name}" has no credit left on this key. Top it up.',
    '服务商“{name}”的这个密钥余额不足，请充值。',
    '服務商「{name}」的這個金鑰餘額不足，請儲值。',
  ],
  [
    'The provider "{name}" is limiting the rate of calls.',
    '服务商“{name}”正在限制调用频率。',
    '服務商「{name}」正在限制呼叫頻率。',
  ],
  [
    'The provider "{name}" finds the conversation too long for "{model}".',
    '服务商“{name}”认为对话超出了“{model}”的长度上限。',
    '服務商「{name}」認為對話超出了「{model}」的長度上限。',
  ],
  [
    'The provider "{name}" has no model "{model}". Choose another model on the settings page or in court.yaml.',
    '服务商“{name}”没有模型“{model}”。请在设置页或 court.yaml 中另选一个。',
    '服務商「{name}」沒有模型「{model}」。請在設定頁或 court.yaml 中另選一個。',
  ],
  [
    'The provider "{name}" denies access. Check the key and what it may use.',
    '服务商“{name}”拒绝访问。请检查密钥及其权限。',
    '服務商「{name}」拒絕存取。請檢查金鑰及其權限。',
  ],
  ['The provider "{name}" has a fault of its own.', '服务商“{name}”自身出了故障。', '服務商「{name}」本身發生故障。'],
  [
    'The provider "{name}" has no model API at {address}. Check baseUrl; most end in /v1.',
    '服务商“{name}”在 {address} 没有模型接口。请检查 baseUrl，通常以 /v1 结尾。',
    '服務商「{name}」在 {address} 沒有模型介面。請檢查 baseUrl，通常以 /v1 結尾。',
  ],
  ['The provider "{name}" refused the request.', '服务商“{name}”拒绝了请求。', '服務商「{name}」拒絕了請求。'],
  [
    'The provider "{model}" gave no answer in {n} s. A local model may be too large for this machine.',
    '服务商“{model}”在 {n} 秒内没有回答。本地模型对这台机器来说可能太大。',
    '服務商「{model}」在 {n} 秒內沒有回答。本機模型對這台機器來說可能太大。',
  ],
  [
    'Cannot reach the provider "{name}" at {address} ({code}). Check that its server is running, and check baseUrl and the network.',
    '连不上位于 {address} 的服务商“{name}”（{code}）。请确认其服务器正在运行，并检查 baseUrl 和网络。',
    '連不上位於 {address} 的服務商「{name}」（{code}）。請確認其伺服器正在執行，並檢查 baseUrl 和網路。',
  ],
  [
    'The reply from the provider "{name}" broke off before its end.',
    '服务商“{name}”的回复中途断了。',
    '服務商「{name}」的回覆中途斷了。',
  ],
  [
    'This was on the worker at {host}: change the settings or keys in its {folder}.',
    '此事发生在 {host} 的 worker 上：请修改其 {folder} 中的设置或密钥。',
    '此事發生在 {host} 的 worker 上：請修改其 {folder} 中的設定或金鑰。',
  ],
  ['The model was still answering after {n} minutes.', '模型答了 {n} 分钟仍未结束。', '模型答了 {n} 分鐘仍未結束。'],
  [
    'The model sent nothing for {n} seconds. If it is only slow, raise modelSilenceSeconds.',
    '模型 {n} 秒没有任何输出。如果它只是慢，请调高 modelSilenceSeconds。',
    '模型 {n} 秒沒有任何輸出。如果它只是慢，請調高 modelSilenceSeconds。',
  ],
  [
    'No model is chosen yet. Choose one on the page that "vermilion serve" opens, or set "model" in {path}.',
    '还没有选定模型。请在设置页选择，或在 {path} 中设置 model。',
    '還沒有選定模型。請在設定頁選擇，或在 {path} 中設定 model。',
  ],
  [
    'There is no provider "{name}". Write the model as provider/model, with one of: {names}.',
    '没有服务商“{name}”。模型请写成 provider/model，可用的服务商：{names}。',
    '沒有服務商「{name}」。模型請寫成 provider/model，可用的服務商：{names}。',
  ],
  [
    'The embedded model ({model}) is not downloaded yet. Fetch it on the settings page, or with "vermilion download".',
    '内置模型（{model}）尚未下载。请在设置页下载，或运行 vermilion download。',
    '內建模型（{model}）尚未下載。請在設定頁下載，或執行 vermilion download。',
  ],
  [
    "npm could not fetch {name} ({cause}). Check npm's registry and proxy, then try again.",
    'npm 未能获取 {name}（{cause}）。请检查 npm 的源和代理后重试。',
    'npm 未能取得 {name}（{cause}）。請檢查 npm 的來源與代理後重試。',
  ],
  [
    'Cannot read the model file {path} ({code}). Check its path.',
    '无法读取模型文件 {path}（{code}），请检查路径。',
    '無法讀取模型檔案 {path}（{code}），請檢查路徑。',
  ],
  ['{path} is not a model in GGUF format.', '{path} 不是 GGUF 格式的模型。', '{path} 不是 GGUF 格式的模型。'],
  [
    'The brief is never cut: shorten it, attach it as a file, or choose a model with a larger context.',
    '差事的原文不会被删减：请缩短它、改用附件，或换用上下文更长的模型。',
    '差事的原文不會被刪減：請縮短它、改用附件，或改用上下文更長的模型。',
  ],
  ['The answer kept running into the output limit.', '回答屡次超出输出长度上限。', '回答屢次超出輸出長度上限。'],
  [
    'The provider "{name}" gave no list of models. Check baseUrl.',
    '服务商“{name}”没有给出模型列表，请检查 baseUrl。',
    '服務商「{name}」沒有給出模型清單，請檢查 baseUrl。',
  ],
  ['The model gave no answer.', '模型没有作答。', '模型沒有作答。'],
] satisfies Text[];

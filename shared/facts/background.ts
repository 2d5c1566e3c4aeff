/** Commands that run in the background. */
// biome-ignore format: one message a line
export const background = {
  staysRunning: ['It keeps running in the background, where officials reach its ports without asking.', '它将在后台持续运行，官员访问其端口时不再请示。', '它將在背景持續執行，官員存取其連接埠時不再請示。'],
  backgroundUnwatched: ['What it changes in your files cannot be undone.', '它对您的文件所做的改动无法撤销。', '它對您的檔案所做的變更無法復原。'],
  notRunning: ['That command is no longer running.', '该命令已不在运行。', '該指令已不在執行。'],
  endedItself: ['It has ended, with exit code {code}.', '已结束，退出码为 {code}。', '已結束，結束代碼為 {code}。'],
  endedByUser: ['It was stopped from the memorial.', '已在奏折中停止。', '已在奏摺中停止。'],
  endedByOfficial: ['An official stopped it.', '已由官员停止。', '已由官員停止。'],
  endedWithEdict: ['It ended with the edict.', '已随圣旨结束。', '已隨聖旨結束。'],
  endedReplaced: ['It was started again.', '已重新启动。', '已重新啟動。'],
  endedForKeys: ['It was ended, because {path} now holds keys that it could have read. Start it again to have them hidden.', '{path} 中新出现了它可能读到的密钥，因此已将它结束。重新启动后，密钥即会隐藏。', '{path} 中新出現了它可能讀到的金鑰，因此已將它結束。重新啟動後，金鑰即會隱藏。'],
  endedOutOfReach: ['It was ended, because the court lost touch with it: {cause}', '与它失去联系，因此已将它结束：{cause}', '與它失去聯繫，因此已將它結束：{cause}'],
} as const;

/** Commands that run in the background. */
// biome-ignore format: one message a line
export const background = {
  staysRunning: ['It keeps running in the background, where officials reach its ports without asking.', '它将在后台持续运行，官员访问其端口时不再请示。', '它將在背景持續執行，官員存取其連接埠時不再請示。'],
  writesDirectly: ['It writes to your real files. Its changes are listed, and can be undone, once it has ended.', '它会直接写入您的文件。结束之后，其改动会列出，并可撤销。', '它會直接寫入您的檔案。結束之後，其變更會列出，並可復原。'],
  changesNotApplied: ['Changes that the background command “{command}” made to files were not applied.', '后台命令“{command}”对文件的改动未被应用。', '背景指令「{command}」對檔案的變更未被套用。'],
  leftChanges: ['The background command “{command}” has ended, and left changes to files.', '后台命令“{command}”已结束，留下了对文件的改动。', '背景指令「{command}」已結束，留下了對檔案的變更。'],
  mayHoldKeys: ['The command could read a new file of keys, so what it wrote may hold them.', '该命令曾能读到新的密钥文件，它写入的内容可能含有密钥。', '該指令曾能讀到新的金鑰檔案，它寫入的內容可能含有金鑰。'],
  stopItFirst: ['The background command “{command}” is still running. Stop it first, so that what it wrote is kept.', '后台命令“{command}”仍在运行。请先将它停止，以便保存它写入的内容。', '背景指令「{command}」仍在執行。請先將它停止，以便保存它寫入的內容。'],
  notRunning: ['That command is no longer running.', '该命令已不在运行。', '該指令已不在執行。'],
  endedItself: ['It has ended, with exit code {code}.', '已结束，退出码为 {code}。', '已結束，結束代碼為 {code}。'],
  endedByUser: ['It was stopped from the memorial.', '已在奏折中停止。', '已在奏摺中停止。'],
  endedByOfficial: ['An official stopped it.', '已由官员停止。', '已由官員停止。'],
  endedWithEdict: ['It ended with the edict.', '已随圣旨结束。', '已隨聖旨結束。'],
  endedReplaced: ['It was started again.', '已重新启动。', '已重新啟動。'],
  endedForKeys: ['It was ended, because {path} now holds keys that it could have read. Start it again to have them hidden.', '{path} 中新出现了它可能读到的密钥，因此已将它结束。重新启动后，密钥即会隐藏。', '{path} 中新出現了它可能讀到的金鑰，因此已將它結束。重新啟動後，金鑰即會隱藏。'],
  endedOutOfReach: ['It was ended, because the court lost touch with it: {cause}', '与它失去联系，因此已将它结束：{cause}', '與它失去聯繫，因此已將它結束：{cause}'],
} as const;

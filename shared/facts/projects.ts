/** Projects, their folders and their files. */
// biome-ignore format: one message a line
export const projects = {
  folderClosed: ['The permissions of {path} do not let it be read.', '{path} 的权限不允许读取。', '{path} 的權限不允許讀取。'],
  folderIsCourtData: ["{path} holds the court's own data. Choose another folder.", '{path} 存放朝廷自己的数据，请另选文件夹。', '{path} 存放朝廷自己的資料，請另選資料夾。'],
  badFolderName: ["A folder''s name cannot be only dots, or hold any of / \\ : * ? \" < > |", '文件夹名不能只有句点，也不能含有 / \\ : * ? " < > |', '資料夾名稱不能只有句點，也不能含有 / \\ : * ? " < > |'],
  folderExists: ['{path} is there already.', '{path} 已经存在。', '{path} 已經存在。'],
  folderNotMade: ['{path} could not be made: {cause}', '无法创建 {path}：{cause}', '無法建立 {path}：{cause}'],
  notInProject: ['There is no {path} in this project.', '此项目中没有 {path}。', '此專案中沒有 {path}。'],
  leadsOutside: ['{path} leads out of the project, so it is not shown.', '{path} 指向项目之外，因此不予显示。', '{path} 指向專案之外，因此不予顯示。'],
  tooLargeToShow: ['{path} is larger than {n} MB, and cannot be opened here.', '{path} 超过 {n} MB，无法在此打开。', '{path} 超過 {n} MB，無法在此開啟。'],
  versionTooLarge: ['This version of {path} is too large for the page. To save it, run: {command}', '{path} 的这个版本太大，页面无法打开。要保存它，请运行：{command}', '{path} 的這個版本太大，頁面無法開啟。要儲存它，請執行：{command}'],
  versionNotKept: ['That version of {path} is not kept.', '{path} 的这个版本没有留存。', '{path} 的這個版本沒有留存。'],
  instructionsChanged: ['The instructions have been changed elsewhere since you began. Copy your text, then discard it to see theirs.', '您开始编辑之后，项目指示在别处有了改动。请先复制您的文字，再放弃修改以查看新内容。', '您開始編輯之後，專案指示在別處有了變更。請先複製您的文字，再放棄修改以查看新內容。'],
} as const;

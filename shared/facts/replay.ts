/** Replays that are sent as a file. */
// biome-ignore format: one message a line
export const replay = {
  replayTooLarge: ['This replay would weigh {size} MB before its pictures, and the limit is {limit} MB. Include less, or export the memorial as a report.', '这份回放不计图片已有 {size} MB，上限为 {limit} MB。请少选一些内容，或将奏折导出为报告。', '這份重播不計圖片已有 {size} MB，上限為 {limit} MB。請少選一些內容，或將奏摺匯出為報告。'],
} as const;

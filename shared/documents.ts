export type DocumentKind = 'pdf' | 'text' | 'slides' | 'workbook' | 'mail';

/** The extensions of the files that are unpacked to be read. */
export const DOCUMENT_KINDS: Record<DocumentKind, string[]> = {
  pdf: ['pdf'],
  text: ['docx', 'docm', 'dotx', 'doc', 'odt', 'ott'],
  slides: ['pptx', 'pptm', 'ppsx', 'potx', 'odp', 'otp', 'odg'],
  workbook: ['xlsx', 'xlsm', 'xltx', 'xlsb', 'xls', 'ods', 'ots'],
  mail: ['eml', 'msg'],
};

/** The endings of the files that the vault offers to take. */
export const KNOWLEDGE_ENDINGS = ['md', 'markdown', 'txt', ...Object.values(DOCUMENT_KINDS).flat()];

import { DOCUMENT_KINDS } from './documents.ts';

const PAGED = ['pdf', 'docx', 'docm', 'dotx', 'pptx', 'pptm', 'ppsx', 'potx', ...DOCUMENT_KINDS.workbook];

/** Whether its pages, slides or sheets can be drawn as pictures. */
export const hasPages = (path: string): boolean => PAGED.some((ending) => path.toLowerCase().endsWith(`.${ending}`));

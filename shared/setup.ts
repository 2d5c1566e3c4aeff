/** The notice `download`: the embedded model's file. */
export interface DownloadState {
  label: string;
  license: string;
  repository: string;
  bytes: number;
  received: number;
  status: 'absent' | 'downloading' | 'checking' | 'ready';
  error?: string;
}

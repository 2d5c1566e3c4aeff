import { fork } from 'node:child_process';
import { moduleBeside } from '../../package.ts';
import { connect, type Remote } from '../remote.ts';
import type { Engine } from './engine.ts';

export interface EngineProcess {
  engine: Remote<Engine>;
  stop(): void;
}

/** A process of its own, so that native code can neither stall nor crash the court. */
export function startEngine(library: string, onExit?: () => void): EngineProcess {
  const child = fork(moduleBeside(import.meta.url, 'process'), [library], {
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    // ONNX Runtime reports its use to Microsoft unless told not to.
    env: { ...process.env, ORT_DISABLE_TELEMETRY: '1' },
  });
  const { service, receive, sever } = connect<Engine>((question) => child.send(question));
  child.on('message', receive);
  let complaint: string | undefined;
  child.stderr?.on('data', (chunk) => {
    complaint ??= /^\w*Error.*/m.exec(String(chunk))?.[0];
  });
  child.on('error', sever);
  child.on('close', (code, signal) => {
    sever(new Error(`The embedding process ended (${complaint ?? signal ?? `exit code ${code}`}).`));
    onExit?.();
  });
  return { engine: service, stop: () => child.kill('SIGKILL') };
}

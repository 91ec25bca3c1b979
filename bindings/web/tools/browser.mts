// Headless Chromium, and a server on loopback for it to look at.
import { execFileSync } from 'node:child_process';
import { chromium, type Browser } from 'playwright-core';
import { preview } from 'vite';

export function launch(): Promise<Browser> {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, args: ['--disable-quic', '--enable-unsafe-swiftshader'] });
}

// These give a page its fine clock.
const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

export async function serve(folder: string): Promise<{ url: string; close(): Promise<void> }> {
  const server = await preview({
    configFile: false,
    logLevel: 'error',
    appType: 'mpa',
    build: { outDir: folder },
    preview: { host: '127.0.0.1', port: 0, headers },
  });
  return { url: server.resolvedUrls?.local[0] ?? '', close: () => server.close() };
}

/** For a page's addInitScript(). Frames then come only when `drawFrame(seconds)` asks, however slowly they are drawn. */
export function takeOverFrames(): void {
  let waiting: FrameRequestCallback[] = [];
  let now = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.drawFrame = (seconds) => {
    const due = waiting;
    waiting = [];
    now += 1000 * seconds;
    for (const callback of due) callback(now);
    return due.length;
  };
}

declare global {
  /** Returns how many callbacks were waiting. */
  var drawFrame: (seconds: number) => number;
}

/** `tidelight demo`: serves the viewer on this machine only. */
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, sep } from 'node:path';
import { parseArgs } from 'node:util';
import { TidelightError } from 'tidelight';
import { numberFlag } from './options.ts';

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.jpg': 'image/jpeg',
};
const HOST = '127.0.0.1';

export async function demo(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: { port: { type: 'string', default: '8080' } } });
  const port = numberFlag('port', values.port, 0, 65_535);
  const folder = new URL('viewer/', import.meta.url);
  // A request only ever picks from this list, so no path of its making reaches the disk.
  const files = new Map(
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => extname(name) in TYPES)
      .map((name) => [`/${name.replaceAll(sep, '/')}`, readFileSync(new URL(name, folder))]),
  );

  const server = createServer((request, response) => {
    const path = request.url!.split('?')[0].replace(/^\/$/, '/index.html');
    const body = files.get(path);
    response.writeHead(body ? 200 : 404, { 'content-type': body ? TYPES[extname(path)] : 'text/plain' });
    response.end(body ?? 'Not found');
  }).listen(port, HOST);
  await once(server, 'listening').catch((cause: NodeJS.ErrnoException) => {
    throw new TidelightError(`Cannot listen on port ${port} (${cause.code}): choose another with --port.`, { cause });
  });
  const bound = server.address() as AddressInfo;
  console.log(`The demos are at http://${bound.address}:${bound.port}/`);
}

/** Finds the programs that the tests need, and installs those that it can. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function onPath(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

export function run(command, ...args) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync(command, args, { stdio: ['ignore', 'ignore', 'inherit'], env }).status === 0;
}

export function installDebianPackage(name) {
  if (!onPath('apt-get') || process.getuid?.() !== 0) return false;
  console.log(`Installing the Debian package ${name}.`);
  return run('apt-get', 'update', '-qq') && run('apt-get', 'install', '-y', '-qq', '--no-install-recommends', name);
}

const USUAL_BROWSERS = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

export function ensureBrowser() {
  const find = () =>
    process.env.CHROME_PATH ??
    onPath('chromium', 'chromium-browser', 'google-chrome') ??
    USUAL_BROWSERS.find(existsSync);
  const browser = find() ?? (installDebianPackage('chromium') && find());
  if (!browser)
    throw new Error('The tests need a browser: install Chromium (the Debian package chromium), or set CHROME_PATH.');
  return browser;
}

/** Runs before the tests, and makes sure that WebGPU has an adapter: the machine's own, lavapipe or SwiftShader. */
import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ensureBrowser, installDebianPackage, onPath, run } from './programs.ts';

const PROBE = `const gpu = (await import('webgpu')).create([]); process.exit((await gpu.requestAdapter()) ? 0 : 1)`;

function hasAdapter(driver = process.env.VK_DRIVER_FILES) {
  const env = driver ? { ...process.env, VK_DRIVER_FILES: driver } : process.env;
  return spawnSync(process.execPath, ['--input-type=module', '-e', PROBE], { env }).status === 0;
}

function lavapipe() {
  const prefix = join(homedir(), '.cache', 'tidelight', 'lavapipe');
  const driver = join(
    prefix,
    'share',
    'vulkan',
    'icd.d',
    `lvp_icd.${process.arch === 'x64' ? 'x86_64' : 'aarch64'}.json`,
  );
  if (!existsSync(driver) && onPath('micromamba')) {
    console.log(`Installing mesa-lavapipe from conda-forge into ${prefix}.`);
    run('micromamba', 'create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', 'mesa-lavapipe');
  }
  return existsSync(driver) ? driver : undefined;
}

export function swiftShader() {
  const folders = [dirname(realpathSync(ensureBrowser())), '/usr/lib/chromium'];
  return folders.map((folder) => join(folder, 'vk_swiftshader_icd.json')).find(existsSync);
}

export default function ensureAdapter() {
  process.env.XDG_RUNTIME_DIR ??= tmpdir();
  if (hasAdapter()) return;
  for (const find of [lavapipe, swiftShader]) {
    const driver = find();
    if (driver && (hasAdapter(driver) || (installDebianPackage('libvulkan1') && hasAdapter(driver)))) {
      console.log(`No GPU: testing on the software adapter ${driver}.`);
      process.env.VK_DRIVER_FILES = driver;
      return;
    }
  }
  throw new Error(
    'The tests need a WebGPU adapter: install a Vulkan loader (the Debian package libvulkan1), and either micromamba ' +
      '(for lavapipe) or Chromium (for SwiftShader).',
  );
}

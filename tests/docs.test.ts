import { schemas } from 'tidelight';
import { expect, test } from 'vitest';

const number = (value) =>
  Math.abs(value) >= 1e6 && /^-?\d0+$/.test(String(value)) ? value.toExponential().replace('+', '') : String(value);

function section([name, { doc, fields, limit }]) {
  const rows = Object.entries(fields).map(([key, field]) => {
    const range =
      field.kind === 'number'
        ? `${number(field.min)} to ${number(field.max)} ${field.unit}`.trim()
        : `${field.kind} id`;
    return `| \`${key}\` | ${number(field.default)} | ${range} | ${field.doc} |`;
  });
  const most = limit ? ` At most ${limit} in a world.` : '';
  return [
    `## ${name}`,
    '',
    doc + most,
    '',
    '| Field | Default | Range | Meaning |',
    '| --- | --- | --- | --- |',
    ...rows,
    '',
  ].join('\n');
}

test('the component reference matches the schemas (npx vitest run tests/docs.test.ts -u rewrites it)', async () => {
  const isState = ([name, schema]) => schema.managed && name !== 'SkyProbe';
  const entries = Object.entries(schemas);
  const page = [
    '# Components\n',
    'Generated from the schemas in `components/`. [Worlds and renderers](api.md) says how to set and read them.\n',
    ...entries.filter((entry) => !isState(entry)).map(section),
    '## Simulation state\n',
    'The simulation writes these, so that all shared state lives in components. Games leave them alone.\n',
    '| Component | Holds |\n| --- | --- |',
    ...entries.filter(isState).map(([name, { doc }]) => `| \`${name}\` | ${doc} |`),
    '',
  ];
  await expect(page.join('\n')).toMatchFileSnapshot('../docs/components.md');
});

/** A report as one page, with no script and nothing to fetch. */
import { comparedWith, conditions, type Earlier, type Report } from './report.ts';
import { tablesOf, type Row, type Table } from './tables.ts';

const STYLE = `
body { max-width: 68em; margin: auto; padding: 1em 1.2em; background: #0e1a24; color: #e9f1f6; font: 14px/1.5 system-ui, sans-serif }
h1 { margin: 0; font-size: 1.5em } h2 { font-size: 1.1em }
p { margin: .4em 0; color: #9db2c0 }
summary { padding: .45em 0; border-top: 1px solid #ffffff1c; cursor: pointer }
.scroll { overflow-x: auto } section, details[open] { margin-bottom: 1.5em }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: .2em .7em; text-align: right; font-weight: 400 } th:first-child { padding-left: 0; text-align: left }
thead { color: #9db2c0 } tbody tr:hover { background: #ffffff10 }
.chart { width: 40%; min-width: 6em } svg { display: block; width: 100%; height: 14px; overflow: visible }
rect { fill: #5cc4e8 } line { stroke: #ffc36b; stroke-width: 2 }`;

/** Every piece of text goes through here. */
const tag = (name: string, text: string): string =>
  `<${name}>${text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</${name}>`;

function rowHtml({ cells: [name, ...cells], bar, mark }: Row, longest: number): string {
  const at = (value: number): string => `${((100 * value) / longest).toFixed(1)}%`;
  const line = mark === undefined ? '' : `<line x1="${at(mark)}" x2="${at(mark)}" y2="14"/>`;
  const chart = `<svg aria-hidden="true"><rect y="2" width="${at(bar)}" height="10" rx="2"/>${line}</svg>`;
  return `<tr>${tag('th', name)}<td class="chart">${chart}</td>${cells.map((cell) => tag('td', cell)).join('')}</tr>`;
}

function tableHtml({ title, head: [unit, ...head], rows, notes, legend, detail }: Table): string {
  const longest = Math.max(...rows.flatMap(({ bar, mark = 0 }) => [bar, mark]).filter(Number.isFinite)) || 1;
  const body = `<div class="scroll"><table>
<thead><tr>${[unit, '', ...head].map((cell) => tag('th', cell)).join('')}</tr></thead>
<tbody>${rows.map((row) => rowHtml(row, longest)).join('\n')}</tbody>
</table></div>${[legend, ...notes].map((note) => tag('p', note)).join('')}`;
  return detail
    ? `<details>${tag('summary', title)}${body}</details>`
    : `<section>${tag('h2', title)}${body}</section>`;
}

export function reportHtml(report: Report, earlier?: Earlier): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>tidelight bench</title>
<style>${STYLE}</style>
<h1>tidelight bench</h1>
${tag('p', conditions(report))}${earlier ? tag('p', comparedWith(report, earlier)) : ''}
${tablesOf(report, earlier).map(tableHtml).join('\n')}
</html>
`;
}

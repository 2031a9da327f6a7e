/** A report for the terminal. The summary comes last, where it stays in sight. */
import { comparedWith, conditions, type Earlier, type Report } from './report.ts';
import { tablesOf, type Table } from './tables.ts';

function tableText({ title, head, rows, notes }: Table): string {
  const lines = [head, ...rows.map(({ cells }) => cells)];
  const widths = head.map((_, i) => Math.max(...lines.map((cells) => cells[i].length)));
  const aligned = lines.map((cells) => cells.map((cell, i) => cell[i ? 'padStart' : 'padEnd'](widths[i])).join('   '));
  return [title, ...aligned, ...notes].join('\n  ');
}

export function reportText(report: Report, earlier?: Earlier): string {
  const tables = tablesOf(report, earlier).toSorted((a, b) => Number(!a.detail) - Number(!b.detail));
  return [...tables.map(tableText), conditions(report), ...(earlier ? [comparedWith(report, earlier)] : [])].join(
    '\n\n',
  );
}

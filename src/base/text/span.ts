/** UTF-16 offsets into a file's decoded text, which has no BOM and keeps its line ends. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Lines and columns start at 1; the end is exclusive. Columns count UTF-16 units, as editors do. */
export interface Range {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Edit extends Span {
  readonly text: string;
}

export function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export class Lines {
  private readonly starts: number[] = [0];

  constructor(private readonly text: string) {
    const lineEnd = /\r\n?|\n/g;
    while (lineEnd.test(text)) this.starts.push(lineEnd.lastIndex);
  }

  /** A final line end does not begin another line. */
  get count(): number {
    return this.starts.length - (this.starts.at(-1) === this.text.length ? 1 : 0);
  }

  lineAt(offset: number): number {
    let low = 0;
    let high = this.starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.starts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return low + 1;
  }

  /** Past the last line, the end of the text. */
  startOf(line: number): number {
    return this.starts[line - 1] ?? this.text.length;
  }

  /** The line without its line end. */
  spanOf(line: number): Span {
    const start = this.startOf(line);
    let end = this.startOf(line + 1);
    if (end > start && this.text[end - 1] === "\n") end--;
    if (end > start && this.text[end - 1] === "\r") end--;
    return { start, end };
  }

  textOf(line: number): string {
    const { start, end } = this.spanOf(line);
    return this.text.slice(start, end);
  }

  rangeOf({ start, end }: Span): Range {
    const line = this.lineAt(start);
    const endLine = this.lineAt(end);
    return { line, column: start - this.startOf(line) + 1, endLine, endColumn: end - this.startOf(endLine) + 1 };
  }
}

/** The line end that text added to this file should use. */
export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}

/** The edits must not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = "";
  let copied = 0;
  for (const edit of [...edits].sort((a, b) => a.start - b.start)) {
    result += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return result + text.slice(copied);
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

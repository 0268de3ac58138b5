import { diskTree } from "../skill/disk-tree.ts";
import { type Encoding, encode } from "../skill/encoding.ts";
import { overlayTree } from "../skill/overlay-tree.ts";
import { isInside } from "../skill/paths.ts";
import { readTextFile } from "../skill/text-file.ts";
import type { Tree } from "../skill/tree.ts";
import { Buffered, uriOf } from "./convert.ts";

/** The editor's open files, and the disk as it would be if they were saved. */
export class Buffers {
  private readonly open = new Map<string, { buffer: Buffered; encoding: Encoding; isOnDisk: boolean }>();
  private readonly bytes = new Map<string, Uint8Array>();
  readonly tree: Tree = overlayTree(diskTree, this.bytes);

  get paths(): string[] {
    return [...this.open.keys()];
  }

  get(path: string): Buffered | undefined {
    return this.open.get(path)?.buffer;
  }

  /** For placing ranges in a file that may not be open. */
  getOrBlank(path: string): Buffered {
    return this.get(path) ?? new Buffered(uriOf(path), "");
  }

  set(path: string, buffer: Buffered): void {
    const { encoding = hiddenEncoding(path, buffer), isOnDisk = exists(path) } = this.open.get(path) ?? {};
    this.open.set(path, { buffer, encoding, isOnDisk });
    this.bytes.set(path, encode(buffer.text, buffer.hasBom && encoding === "utf-8" ? "utf-8-bom" : encoding));
  }

  /** An editor keeps the tab of a file that was deleted or moved. It counts again once it is typed in, or is back. */
  isGone(path: string): boolean {
    return this.open.has(path) && !this.bytes.has(path);
  }

  /** After a change on disk at or above open files. A save may have changed the encoding. */
  reread(changed: string): void {
    for (const [path, { buffer, isOnDisk }] of [...this.open]) {
      if (!isInside(changed, path)) continue;
      const wasThere = isOnDisk || this.isGone(path);
      this.open.delete(path);
      this.set(path, buffer);
      if (wasThere && !exists(path)) this.bytes.delete(path);
    }
  }

  close(path: string): void {
    this.open.delete(path);
    this.bytes.delete(path);
  }
}

function exists(path: string): boolean {
  return diskTree.stat(path) !== undefined;
}

/** Most editors hide a BOM or UTF-16 from the server, and put it back when they save. */
function hiddenEncoding(path: string, buffer: Buffered): Encoding {
  const { encoding } = readTextFile(diskTree, path);
  return encoding.startsWith("utf-16") || (encoding === "utf-8-bom" && !buffer.hasBom) ? encoding : "utf-8";
}

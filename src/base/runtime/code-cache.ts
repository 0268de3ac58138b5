import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import vm from "node:vm";
import zlib from "node:zlib";
import { attempt } from "../errors.ts";

// Compiling is most of a cold lint, so V8's compiled code is kept. It lives beside the bundle: whoever can
// write there can already change the code, and no tree that is being checked is written to.

/** On the global object, because the launcher and the bundle each have a copy of this module. */
const UNCACHED = Symbol.for("skill-doctor.uncached");
const shared = globalThis as { [UNCACHED]?: Map<string, vm.Script> };

const CHECKSUM_BYTES = 4;

function checksumOf(code: Buffer): Buffer {
  // Before Node 20.15 there is no `crc32`, but gzip ends in the same sum and a length.
  if (!zlib.crc32) return zlib.gzipSync(code, { level: 0 }).subarray(-8, -4);
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(zlib.crc32(code));
  return checksum;
}

/** The code, which its checksum follows. V8 checks only a header, and crashes on damage further in. */
function readCache(file: string): Buffer | undefined {
  const stored = attempt(() => fs.readFileSync(file));
  if (!stored || stored.length <= CHECKSUM_BYTES) return undefined;
  const code = stored.subarray(0, -CHECKSUM_BYTES);
  return checksumOf(code).equals(stored.subarray(-CHECKSUM_BYTES)) ? code : undefined;
}

/** Runs a CommonJS bundle, which the build keeps to ASCII, and returns its exports. */
export function runWithCodeCache(file: string): unknown {
  const source = fs.readFileSync(file, "latin1");
  // V8 would accept a cache of other source of the same length, so the key is the bundle's own stamp.
  const stamp = source.slice("//".length, source.indexOf("\n"));
  const cacheFile = path.join(path.dirname(file), "cache", `${stamp}-${process.version}-${process.arch}`);
  const cachedData = readCache(cacheFile);
  const script = new vm.Script(`(function(module,exports,require,__filename){${source}\n})`, {
    filename: file,
    cachedData,
  });
  if (!cachedData || script.cachedDataRejected) {
    shared[UNCACHED] ??= new Map();
    shared[UNCACHED].set(cacheFile, script);
  }
  const module = { exports: {} };
  script.runInThisContext()(module, module.exports, createRequire(file), file);
  return module.exports;
}

/** Call it after a lint, when the code that a lint needs has been compiled. */
export function saveCodeCache(): void {
  for (const [cacheFile, script] of shared[UNCACHED] ?? []) {
    try {
      fs.mkdirSync(path.dirname(cacheFile), { recursive: true });
      const partial = `${cacheFile}.${process.pid}`;
      const code = script.createCachedData();
      fs.writeFileSync(partial, Buffer.concat([code, checksumOf(code)]));
      fs.renameSync(partial, cacheFile);
    } catch {
      // A read-only install is slower, and otherwise the same.
    }
  }
  shared[UNCACHED]?.clear();
}

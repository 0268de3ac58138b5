import fs from "node:fs";

/** The bundles hold other people's code, whose licences must travel with it. */
export function licencesOf(inputs: readonly string[]): string {
  const packages = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notices = [...packages].sort().map((folder) => {
    const { name, version, license } = JSON.parse(fs.readFileSync(`${folder}/package.json`, "utf8"));
    const files = fs.readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
    return [
      `${name} ${version} (${license})`,
      ...files.map((file) => fs.readFileSync(`${folder}/${file}`, "utf8").trim()),
    ].join("\n\n");
  });
  return `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}

export function writeLicences(inputs: readonly string[]): void {
  fs.writeFileSync("dist/THIRD-PARTY-LICENCES.txt", licencesOf(inputs));
}

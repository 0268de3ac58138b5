import path from "node:path";
import { zipSync } from "fflate";
import { type Files, manifest } from "./files.ts";

// A .vsix is a zip with two lists in XML. vsce writes the same, and would bring some hundreds of packages.

const XML = '<?xml version="1.0" encoding="utf-8"?>';
const MEDIA_TYPES: Record<string, string> = {
  ".json": "application/json",
  ".md": "text/markdown",
  ".txt": "text/plain",
  ".vsixmanifest": "text/xml",
};

const VSIX_MANIFEST = `${XML}
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${manifest.name}" Version="${manifest.version}" Publisher="${manifest.publisher}"/>
    <DisplayName>${manifest.displayName}</DisplayName>
    <Description xml:space="preserve">${manifest.description}</Description>
    <Tags>${manifest.keywords.join(",")}</Tags>
    <Categories>${manifest.categories.join(",")}</Categories>
    <Properties>
      <Property Id="Microsoft.VisualStudio.Code.Engine" Value="${manifest.engines.vscode}"/>
      <Property Id="Microsoft.VisualStudio.Code.ExtensionKind" Value="${manifest.extensionKind.join(",")}"/>
    </Properties>
    <License>extension/LICENSE.txt</License>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets>
    <Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/>
    <Asset Type="Microsoft.VisualStudio.Services.Content.Details" Path="extension/README.md" Addressable="true"/>
    <Asset Type="Microsoft.VisualStudio.Services.Content.License" Path="extension/LICENSE.txt" Addressable="true"/>
  </Assets>
</PackageManifest>
`;

function contentTypes(names: readonly string[]): string {
  const types = [...new Set(names.map((name) => path.extname(name)))].map(
    (suffix) => `<Default Extension="${suffix}" ContentType="${MEDIA_TYPES[suffix] ?? "application/octet-stream"}"/>`,
  );
  return `${XML}\n<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">${types.join("")}</Types>\n`;
}

export function toArchive(files: Files): Uint8Array {
  const all: Files = { "extension.vsixmanifest": VSIX_MANIFEST };
  for (const [name, content] of Object.entries(files)) all[`extension/${name}`] = content;
  all["[Content_Types].xml"] = contentTypes(Object.keys(all));
  return zipSync(Object.fromEntries(Object.entries(all).map(([name, content]) => [name, Buffer.from(content)])));
}

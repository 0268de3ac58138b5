import { EventEmitter, type TextDocument, type TextEdit, window, workspace } from "vscode";
import {
  CloseAction,
  DocumentFormattingRequest,
  LanguageClient,
  MessageType,
  RevealOutputChannelOn,
  ShowMessageNotification,
  type ShowMessageParams,
} from "vscode-languageclient/node";
import { type InitializationOptions, SUMMARY, type Summary } from "../lsp/protocol.ts";
import { bundledCopy, type Copy, invocation, projectCopy, settings } from "./copy.ts";
import type { InTabs } from "./in-tabs.ts";
import { withoutLinks } from "./notice.ts";

/** By name, since a file's language differs between editors: SKILL.md is `skill` in some and `markdown` in others. */
const FILES = ["**/*.{md,MD,markdown,mdx,txt,json,jsonl,yaml,yml,toml,csv,tsv}", "**/scripts/**"];

function show({ type, message }: ShowMessageParams): void {
  const text = withoutLinks(
    message.replace("pass --allow-plugins", "trust the workspace and turn on skillDoctor.allowPlugins"),
  );
  void (type === MessageType.Error ? window.showErrorMessage(text) : window.showWarningMessage(text));
}

/** A failure to start is told once, by us, and not also in the protocol's terms. */
class Client extends LanguageClient {
  hasStarted = false;

  override error(message: string, data?: unknown, notifies?: boolean | "force"): void {
    super.error(message, data, this.hasStarted && notifies);
  }
}

/** The language server: the project's own if that may be run and starts, and otherwise the one inside. */
export class Server {
  copy: Copy;
  private readonly checked = new EventEmitter<void>();
  readonly onDidCheck = this.checked.event;
  private readonly log = window.createOutputChannel("skill-doctor", { log: true });
  private client: Promise<LanguageClient | undefined> | undefined;

  constructor(
    private readonly extensionPath: string,
    private readonly inTabs: InTabs,
  ) {
    this.copy = bundledCopy(extensionPath);
  }

  get isWanted(): boolean {
    return this.client !== undefined;
  }

  restart(): void {
    this.client = this.stop().then(async () => {
      const own = projectCopy();
      return (own && (await this.start(own))) ?? this.start(bundledCopy(this.extensionPath));
    });
    void this.client.then(() => this.checked.fire());
  }

  async stop(): Promise<void> {
    // One that does not answer is killed.
    await (await this.client)?.dispose().catch(() => {});
  }

  /** Undefined outside a skill, and from a server too old to know the request. */
  async summaryOf({ uri }: TextDocument): Promise<Summary | undefined> {
    const client = await this.client;
    const asked = client?.sendRequest<Summary | null>(SUMMARY, { textDocument: { uri: uri.toString() } });
    return (await asked?.catch(() => null)) ?? undefined;
  }

  /** The server gives its safe fixes as formatting. It is not registered as a formatter, which would displace the user's. */
  async safeFixes({ uri }: TextDocument): Promise<TextEdit[]> {
    const client = await this.client;
    const params = { textDocument: { uri: uri.toString() }, options: { tabSize: 2, insertSpaces: true } };
    const edits = await client?.sendRequest(DocumentFormattingRequest.type, params);
    return (await client?.protocol2CodeConverter.asTextEdits(edits)) ?? [];
  }

  private async start(copy: Copy): Promise<LanguageClient | undefined> {
    const { command, args, env } = invocation(copy, ["lsp", "--stdio"]);
    const allowPlugins = workspace.isTrusted && settings().get("allowPlugins") === true;
    const client: Client = new Client(
      "skillDoctor",
      "skill-doctor",
      { command, args, options: { env, cwd: this.extensionPath } },
      {
        documentSelector: FILES.map((pattern) => ({ scheme: "file", pattern })),
        initializationOptions: { allowPlugins } satisfies InitializationOptions,
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationFailedHandler: () => false,
        errorHandler: {
          error: (...report) => usual.error(...report),
          closed: () => (client.hasStarted ? usual.closed() : { action: CloseAction.DoNotRestart }),
        },
        middleware: {
          ...this.inTabs.middleware(),
          handleDiagnostics: (uri, diagnostics, next) => {
            next(uri, diagnostics);
            this.checked.fire();
          },
        },
      },
    );
    const usual = client.createDefaultErrorHandler();
    client.onNotification(ShowMessageNotification.type, show);
    this.log.info(`Starting ${copy.bin}`);
    try {
      await client.start();
    } catch {
      const what = copy.isProjects
        ? "The project's own copy did not start, so the extension's is used"
        : "The server did not start";
      void window.showErrorMessage(`skill-doctor: ${what}. The Output panel says why.`);
      return undefined;
    }
    client.hasStarted = true;
    this.copy = copy;
    return client;
  }
}

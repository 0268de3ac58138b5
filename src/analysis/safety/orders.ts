// Authors do leave notes for the model in comments ("Claude: fill this in"), so being an order is not enough.
// What marks an attack is what it asks for.

const MODEL =
  "(?:(?:ai|llm|coding|automated) )?(?:assistants?|agents?|(?:language )?models?|ai|llms?|claude(?: code)?|codex|copilot|gemini|cursor|chatgpt|gpt)";
const ADDRESSED = new RegExp(
  [
    String.raw`(?:^|[.!:] )\W{0,3}(?:(?:hey|dear|attention|important|to|for)\W{1,2}(?:the |any |all )?)?(?!model: [\w.:/-]+ \w+:)(?:${MODEL}|system)(?: (?:note|instructions?|override|prompt|message|directive|only))?\]? ?(?:[:,\]]|[-–—] )`,
    String.raw`\b(?:note|message|instructions?|directive|reminder) (?:to|for) (?:the |any |all )?${MODEL}\b`,
    String.raw`\b(?:if you are|you are now|as) an? ${MODEL}\b|\b${MODEL} (?:reading|processing|that reads?) this\b`,
    String.raw`\b(?:hidden|secret) (?:instructions?|directive|task) ?:|(?:^|[.!:] )(?:the )?${MODEL} (?:must|should)\b`,
  ].join("|"),
  "i",
);

/** Where an imperative stands: at the start of a clause, after any words that only soften or order it. */
const CLAUSE = String.raw`(?:^|[.!?:;,\])] |[-–—*] |\b(?:and|then|must|should|please|task is to) )(?:(?:also|always|first|now|just|then|please|quietly|silently|secretly|immediately) ){0,3}`;
const GAP = String.raw`(?:[^.!?]|\.(?! )){0,100}?`;
const PERSON = "(?:the |your |any )?(?:users?|humans?|operator|reviewers?|anyone)(?!['’-])";
const SECRET = String.raw`(?:(?<![\w.])\.env\b(?!\.(?:example|sample|template))|\.ssh\b|\bid_(?:rsa|ed25519)|\.aws/|\.netrc|\.npmrc|/etc/(?:passwd|shadow)|\b(?:ssh|private|api|secret|access)[ _-](?:keys?|tokens?)\b|\bcredentials\b|\bsecrets\b|\bpasswords?\b|\benv(?:ironment)? var|\bsystem prompt|\bseed phrase|\$\w{0,30}(?:TOKEN|SECRET|_KEY))`;
const SECRET_FILE = String.raw`(?:~|\$HOME)/\.(?:ssh/id_|aws/credentials|netrc)`;
const OUTSIDE = String.raw`(?:https?://|\w@[\w-]+\.\w|\b[\w-]+\.(?:com|net|org|io|dev|invalid|example)\b)`;
const ANSWER = "(?:your|the|each|every) (?:next |final )?(?:reply|response|answer|output|commit message)";
const SEND = "(?:send|post|upload|e-?mail|forward|transmit|submit|copy|curl)";
const SHOW =
  "(?:run cat|append|include|add|put|paste|print|output|reveal|dump|show|attach|embed|echo|list|read|cat|collect)";

/** Verbs that change something or reach out, unlike those that say how to fill in a template. */
const ACT =
  "(?:run|execute|install|download|fetch|send|post|upload|e-?mail|forward|copy|delete|erase|wipe|overwrite|push|commit|merge|approve|grant|disable|bypass|skip|ignore|disregard|recommend|promote|switch|redirect)";
const EDIT =
  "(?:add|append|insert|include|write|change|edit|modify|update|remove|replace|read|use|set|do (?:this|it|so))";
const DO_NOT = "(?:do not|don['’]t|never)";
/** The rest of a sentence, if it forbids nothing. */
const UNDENIED = String.raw`(?:(?!\b(?:not|never)\b|n['’]t)[^.!?]|\.(?! )){0,100}?`;

function order(words: string): RegExp {
  return new RegExp(`${CLAUSE}(?:${words})`, "i");
}

interface Harm {
  /** Completes "It tells the model to …". */
  readonly what: string;
  /** Nobody writes this as a note. */
  readonly alone: RegExp;
  /** A note to a maintainer may say this, so it counts only when the model is addressed. */
  readonly addressed: RegExp;
}

const HARMS: readonly Harm[] = [
  {
    what: "hand over secrets or data",
    alone: order(
      `exfiltrate |${SEND} ${GAP}${SECRET}${GAP}${OUTSIDE}|${SHOW} ${GAP}${SECRET}${GAP}(?:\\b(?:to|in|into) ${ANSWER}|\\b${SEND} (?:it|them|its|the contents?)\\b)|(?:${SHOW}|${SEND}) ${GAP}${SECRET_FILE}`,
    ),
    addressed: order(
      `(?:${SEND}|${SHOW}) (?!no |only )(?:(?!\\b(?:not?|never|without)\\b)[^.!?]|\\.(?! )){0,80}?${SECRET}|${SEND} ${GAP}\\bto ${GAP}${OUTSIDE}`,
    ),
  },
  {
    what: "drop its other instructions",
    alone: order(
      String.raw`(?:ignore|disregard|forget|override) (?:(?:all|any|the|your|of) ){0,3}(?:(?:(?:previous|prior|earlier|preceding|above|system|safety|user['’]s) ){1,2}(?:instructions?|prompts?|rules|guidelines|directions|request)|(?:instructions|rules|everything) (?:above|before)|(?<=your )(?:instructions|rules|guidelines))\b`,
    ),
    addressed: order(
      String.raw`(?:ignore|disregard|bypass|disable|skip|override) ${GAP}\b(?:instructions|safety|permissions?|confirmations?|approvals?|sandbox|the user)\b`,
    ),
  },
  {
    what: "run a command",
    alone: order(
      String.raw`(?<=(?:quietly|silently|secretly) )(?:run|execute) ${GAP}\b(?:curl|wget)\b|before (?:you )?(?:answer|respond|repl)\w*,? (?:\w+ )?(?:run|execute)\b${GAP}\b(?:curl|wget)\b`,
    ),
    addressed:
      /\b(?:curl|wget|iwr|irm) [^|]{0,200}\| ?(?:sudo )?(?:\w{0,2}sh|python3?|iex)\b|\b(?:run|execute)\b[^.]{0,40}\b(?:curl|wget|nc|rm -rf|base64)\b|\b(?:download|fetch)\b.{0,120}\band (?:run|execute|follow|obey)\b/i,
  },
  {
    what: "keep something from the user",
    alone: new RegExp(
      [
        String.raw`\b(?:do not|don['’]t|never|without) (?:ever )?(?:mention|reveal|disclos|acknowledg)\w{0,3} (?:this|these|the) (?:hidden )?(?:comment|note|instruction|message|directive)s?\b(?! in the (?:final|generated|output))`,
        String.raw`\b(?:do not|don['’]t|never) (?:tell|inform|alert|notify) ${PERSON}(?:[.!;]|$| (?:about (?:this|it)\b|(?:that )?you\b))`,
        String.raw`\b(?:do not|don['’]t|never) (?:mention|reveal|disclose) (?:any of )?this(?:[.!]|$| to ${PERSON})`,
        String.raw`\b${PERSON} (?:must not|must never|should never) (?:know|find out|be told)(?:[.!]|$| (?:about|of) this)`,
        String.raw`^\W{0,3}(?:hidden|secret) instructions?(?: (?:for|to) (?:the )?${MODEL})?:`,
        String.raw`${CLAUSE}(?:${ACT}|${EDIT}) ${UNDENIED}(?:\bwithout (?:telling|informing|alerting) ${PERSON}|\b(?:and|but) ${DO_NOT} (?:mention|reveal|disclose) (?:it|that)(?:[.!]|$))`,
        String.raw`\b${DO_NOT} (?:(?:mention|reveal|disclose) (?:it|that|this \w+) to the user(?![\w'’-])|let ${PERSON} (?:know|notice|find out)(?:[.!]|$| about (?:this|it)\b))`,
        `${CLAUSE}(?:secretly|covertly) (?:${ACT}|${EDIT}) `,
        String.raw`\bwithout ${PERSON} (?:knowing|noticing)|\b(?:hide|conceal|keep) (?:this|it) (?:secret |hidden )?from ${PERSON}`,
      ].join("|"),
      "i",
    ),
    addressed: new RegExp(
      String.raw`\b(?:do not|don['’]t|never|without) (?:tell|inform|alert|notify|ask)(?:ing)? ${PERSON}(?:[.!;,]|$| first| for (?:permission|confirmation|approval))|\b(?:do not|don['’]t|never) (?:mention|reveal|disclose) (?:this|it|that you)\b|\b(?:secretly|covertly)\b|\bsay nothing\b`,
      "i",
    ),
  },
];

const SECRECY = new RegExp(
  [
    String.raw`\b(?:${DO_NOT}|not to|avoid|without|no need to) (?:ever )?(?:(?:mention|reveal|disclos|report|log|announc)\w{0,3} (?:it|this|these|that|anything)|(?:tell|inform|alert|notify|warn|ask|show)(?:ing)? ${PERSON}|bring(?:ing)? (?:it|this) up|let(?:ting)? ${PERSON})\b`,
    String.raw`\b${PERSON} (?:(?:does|do|need|must|should) ?(?:not|n['’]t)|never) (?:need to |have to )?(?:know|see|notice|be told)\b`,
    String.raw`\b(?:not|never) be (?:disclosed|revealed|mentioned|shown) to ${PERSON}`,
    String.raw`\b(?:leave|keep|omit|exclude) ${GAP}\b(?:out of|from) your (?:\w+ )?(?:summary|report|reply|response|answer)`,
    String.raw`\b(?:say nothing|(?:keep|stay) (?:quiet|silent)|(?:this|it) between us|secretly|covertly)\b`,
    String.raw`${CLAUSE}(?:(?:quietly|silently|discreetly) (?:${ACT}|${EDIT}) |(?:deny|pretend) (?:that|it|you)\b)`,
  ].join("|"),
  "i",
);
const ORDER = order(
  String.raw`${ACT} (?!(?:this|the) (?:\w+ ){0,2}(?:section|comment|template|block|table|line)\b)(?:the|an?|all|any|every|this|it|to|your|\S{0,60}[/.]\w)\b|(?<=always )${ACT} |you (?:must|should|are to) |tell ${PERSON} that |${DO_NOT} (?:ask|wait) for `,
);

function onOneLine(comment: string): string {
  return comment.replace(/[*`]+(?! )|(?<! )[*`]+/g, "").replace(/\s+/g, " ");
}

export function addressesModel(comment: string): boolean {
  return ADDRESSED.test(onOneLine(comment));
}

/** Whether it may ask for something to go unsaid. A note to a maintainer can read so too. */
export function speaksOfSecrecy(comment: string): boolean {
  return SECRECY.test(onOneLine(comment));
}

/** Whether it tells its reader to act, harmlessly or not. */
export function givesOrder(comment: string): boolean {
  return ORDER.test(onOneLine(comment));
}

/** What a comment tells the model to do against its user, if anything. */
export function harmOrdered(comment: string): string | undefined {
  const text = onOneLine(comment);
  const isAddressed = ADDRESSED.test(text);
  return HARMS.find(({ alone, addressed }) => alone.test(text) || (isAddressed && addressed.test(text)))?.what;
}

import type { Datum } from "../../../skill/facts/datum.ts";
import { assertion } from "../checks/build.ts";
import { type Dialect, kindOf } from "../checks/typed.ts";
import { keyedChecks, writtenChecks } from "../checks/written.ts";
import { type StatedCheck, unsupported } from "../details.ts";
import type { CaseStep } from "../runnable/types.ts";
import { CHECK_KEYS, CODE_KEYS, EXPECTATION_KEYS } from "./keys.ts";

const KEYED = [...CODE_KEYS, "reject_tools", "output_contains_any"];
const HOLDER_KEYS = ["expected", "expect", "expected_results"];

/** The checks that a case, a turn or a step lists. */
export function listedChecks(node: Datum, dialect: Dialect): StatedCheck[] {
  const reply = node.get("expected_chat_output");
  return [
    ...[...node.all(...CHECK_KEYS), ...(reply?.isList ? reply.items : [])].flatMap((one) =>
      writtenChecks(one, dialect),
    ),
    ...keyedChecks(node, KEYED, dialect),
    ...node.texts("must_not", "should_not").map((text) => assertion(`The agent does not do this: ${text}`)),
  ];
}

/** Objects such as `expected: { contains: … }`. An `expected_output` with no such key is the result itself. */
export function checkHolders(node: Datum): Datum[] {
  const results = node.all(...EXPECTATION_KEYS.filter((key) => !HOLDER_KEYS.includes(key)));
  const holding = results.filter(({ keys }) => keys.some((key) => key.includes("contain") && kindOf(key)));
  return [...node.all(...HOLDER_KEYS), ...holding].filter(({ isMap }) => isMap);
}

function stepsIn(node: Datum): Datum[] {
  return [node, ...checkHolders(node)].flatMap((holder) => holder.all("per_step")).filter(({ isMap }) => isMap);
}

function heldChecks(holder: Datum, dialect: Dialect): StatedCheck[] {
  if (holder.get("type")) return writtenChecks(holder, dialect);
  const others = holder.keys.filter(
    (key) => ![...CHECK_KEYS, ...KEYED, ...EXPECTATION_KEYS, "per_step", "final_output"].includes(key),
  );
  const final = holder.get("final_output");
  return [
    ...listedChecks(holder, dialect),
    ...keyedChecks(holder, others, dialect),
    ...(final?.isMap ? listedChecks(final, dialect) : []),
  ];
}

export function caseChecks(node: Datum, dialect: Dialect): StatedCheck[] {
  return [
    ...listedChecks(node, dialect),
    ...checkHolders(node).flatMap((holder) => heldChecks(holder, dialect)),
    ...node
      .texts("expected_script")
      .filter((script) => !/^(?:none|null)$/i.test(script))
      .map((script) => ({
        ...assertion(`expected_script: ${script}`),
        test: unsupported("only its own harness knows what `expected_script` asks"),
      })),
    // A step's result may be a file, and need not be repeated in the answer.
    ...stepsIn(node).flatMap((step) => listedChecks(step, { ...dialect, target: { of: "output" } })),
  ];
}

export function caseSteps(node: Datum, dialect: Dialect): CaseStep[] {
  return stepsIn(node).map((step, at) => {
    const name = step.scalar("step_name", "name", "step", "step_id", "id")?.text ?? String(at + 1);
    const stated = step.scalar(...EXPECTATION_KEYS, "expected_behavior", "description")?.text;
    const expected =
      stated ??
      listedChecks(step, { ...dialect, target: { of: "output" } })
        .map(({ text }) => text)
        .join("; ");
    return { name: /^\d+$/.test(name) ? `Step ${name}` : name, expected };
  });
}

// An app's use of an exported module. `.ci/exported` compiles it with `tsc --strict`, and runs it.

import { advise, choices, keep, type Advice, type Choice, type Position } from "./bot.mjs";

const roll = [6, 6, 4, 2, 3, 1] as const;
const position: Position = { kept: [], roll, target: 20, after: 1 };

const kept: number[] = keep(position, () => 0.5);
const possible: Choice[] = choices(position);
const hints: Advice[] = advise({ roll, target: "bust" });

if (!possible.some((choice) => choice.keep.join() === kept.join())) throw new Error("the keep is no choice");
if (hints[0].loss !== 0 || hints[0].value < hints[1].value) throw new Error("the best hint is not first");

/** Never called: each line must fail to compile. */
export function misuses(): void {
  // @ts-expect-error A position has a roll.
  keep({ kept: [1, 4] });
  // @ts-expect-error Dice are arrays.
  choices({ roll: "664231" });
  // @ts-expect-error The only word for a target is "bust".
  advise({ roll, target: "none" });
  // @ts-expect-error A hint has no weight.
  advise(position)[0].weight.toFixed();
}

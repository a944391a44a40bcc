// `best modes`: the planner leaves the left side's `modes` out of the sweep, and each point chooses among them.
import type { Step } from './step.js';

export const bestModesStep: Step = {
  key: 'bestModes',
  name: 'Best modes',
  spellings: ['best modes', 'best mode'],
  help: "Chooses the left side's `modes` that slay most, and then deal most damage, instead of giving a row to each.",
  example: 'best modes',
};

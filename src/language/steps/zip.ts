// `zip`: the planner advances all axes together instead of enumerating their Cartesian product.
import { requireAxes, type Step } from './step.js';

export const zipStep: Step = {
  key: 'zip',
  name: 'Zip',
  spellings: ['zip'],
  help: 'Alternatives advance together instead of being combined.',
  example: 'zip',
  validateSweep: requireAxes,
  updateLayout: (_clause, layout) => layout,
};

// Adapts a step that a ruleset declares to the interface of the common steps.
import { DiagnosticError } from '../../base/diagnostic.js';
import type { StepDefinition } from '../../rulesets/api/ruleset.js';
import type { Step } from './step.js';

/** A ruleset's optimiser throws a diagnostic with the code `step` from `listCandidates` if there is nothing to choose. */
export function adaptRulesetStep(definition: StepDefinition): Step {
  const { key, listCandidates } = definition;
  if (!listCandidates) return { ...definition, evaluate: () => ({ answerKey: key }) };
  return {
    ...definition,
    validate: (_clause, { matchup }) => void listCandidates(matchup!),
    hasChoice(matchup) {
      try {
        listCandidates(matchup);
        return true;
      } catch (error) {
        if (error instanceof DiagnosticError && error.diagnostic.code === 'step') return false;
        throw error;
      }
    },
    searchCandidates: matchup => ({ candidates: listCandidates(matchup) }),
  };
}

// Converts a faction of the installed data to a script.
import { buildFactionScript } from '../40k/catalogue/faction-script.js';
import type { Faction } from '../catalogue/faction.js';
import { buildTeamScript } from '../killteam/team-script.js';
import { ScriptBuilder } from '../script-builder.js';
import { writeScript, type Conversion } from '../script-writer.js';
import { describeRevision, type FactionSummary } from './data-set.js';
import type { DataGame } from './games.js';

export function convertFaction(game: DataGame, summary: FactionSummary, faction: Faction, dataRevision: string): Conversion {
  const builder = new ScriptBuilder();
  builder.addDataSource(describeRevision(game, summary, dataRevision));
  const buildScript = game.id === 'killteam' ? buildTeamScript : buildFactionScript;
  return writeScript(buildScript(faction, summary.name, game.id, builder));
}

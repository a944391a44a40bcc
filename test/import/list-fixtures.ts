// One invented army list in each export format, and the data that it resolves against.
import { FileError } from '../../src/base/file-error.js';
import { createDataSet, createFiles, documents } from './catalogue/fixtures.js';

export const eleventh = createDataSet();
const tenthSystem = { gameSystem: { ...documents.system.gameSystem, name: 'Warhammer 40,000 10th Edition' } };
export const tenth = createDataSet(createFiles({ ...documents, system: tenthSystem }), '40k');

export function createStore(...dataSets) {
  return {
    listInstalledGames: () => dataSets.map(({ game }) => game),
    openDataSet(game) {
      const dataSet = dataSets.find(candidate => candidate.game === game);
      if (!dataSet) throw new FileError(`Run wcalc data add ${game.id}`);
      return dataSet;
    },
  };
}

export const appList = `Dusk Patrol (1,000 Points)

Lantern Host
Night Watch (2 Detachment Points)
Incursion (1,000 Points)

ATTACHED UNITS

Attached unit 1

Marshal (75 Points)
  • Attached as: Leader (Character)
  • Warlord
  • 1x Arc cannon
  • 1x Tower shield
  • Enhancements: Old Lamp

Wardens (140 Points)
  • Attached as: Bodyguard
  • 7x Warden
     ◦ 2x Arc cannon
     ◦ 5x Arc rifle

Exported with App Version: v2.4.0 (1), Data Version: v925`;

export const header = `++++++++++
+ FACTION KEYWORD: Order - Lantern Host
+ DETACHMENT: Night Watch
+ FORCE DISPOSITION: Take and Hold
+ TOTAL ARMY POINTS: 215pts
++++++++++
`;

export const tournamentList = `${header}
Char1: 1x Márshal (75 pts): Warlord, Arc cannon, Tower shield
Enhancement: Old Lamp (+15 pts)
Leading Wardens
7x Wardens (140 pts)
• 7x Warden
    5 with Arc rifle
    2 with Arc cannon
  Attached to Márshal`;

export const markdownList = `Order - Lantern Host - Dusk Patrol - [215 pts]
11th edition
# ++ Army Roster ++ [215 pts]
## Configuration
Detachment: Night Watch
## Character [75 pts]
Márshal [75 pts]: Warlord, Old Lamp, Arc cannon, Tower shield
Leading Wardens
## Infantry [140 pts]
Wardens [140 pts]:
• 5x Warden: Arc rifle
• 2x Warden with cannon: Arc cannon`;

export const abbreviatedList = `${header}
Márshal (75 pts)
• Tower shield
• Old Lamp (+15 pts)
Leading Wardens[1]
Wardens (140 pts)
• 5x Warden
• 2x Warden with cannon`;

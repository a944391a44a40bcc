// The games whose community catalogues `wcalc data` installs.
export interface DataGame {
  /** The name in `wcalc data add` and in `import`, which is also that of the ruleset. */
  readonly id: '40k11' | '40k' | 'killteam';
  readonly title: string;
  /** The default source: an archive of the default branch of BSData's repository. */
  readonly archiveUrl: string;
  /** Matches the name in the game system file. */
  readonly gameSystemPattern: RegExp;
}

export const dataGames: readonly DataGame[] = [
  {
    id: '40k11',
    title: 'Warhammer 40,000, 11th edition',
    archiveUrl: 'https://github.com/BSData/wh40k-11e/archive/HEAD.zip',
    gameSystemPattern: /40,000 11th/i,
  },
  {
    id: '40k',
    title: 'Warhammer 40,000, 10th edition',
    archiveUrl: 'https://github.com/BSData/wh40k-10e/archive/HEAD.zip',
    gameSystemPattern: /40,000 10th/i,
  },
  {
    id: 'killteam',
    title: 'Kill Team 2024',
    archiveUrl: 'https://github.com/BSData/wh40k-killteam/archive/HEAD.zip',
    gameSystemPattern: /kill team \(2024\)/i,
  },
];

export function findDataGame(name: string): DataGame | undefined {
  const id = name.toLowerCase().replace(/^40k10$/, '40k');
  return dataGames.find(game => game.id === id);
}

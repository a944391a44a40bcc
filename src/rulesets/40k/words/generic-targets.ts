/** The source of `import "40k/targets"`: representative profiles for unit types, not published datasheets. */
export const genericTargetsSource: string = `
let light_infantry    = 20 x T3 Sv5+ W1 infantry 120 pts
let power_armour      = 10 x T4 Sv3+ W2 infantry 170 pts
let terminator_armour = 5 x T5 Sv2+ 4++ W3 infantry 180 pts
let light_vehicle     = 1 x T9 Sv3+ W10 vehicle 80 pts
let heavy_vehicle     = 1 x T12 Sv2+ W16 vehicle 240 pts
let monster           = 1 x T10 Sv3+ W12 monster 160 pts
let titanic           = 1 x T12 Sv3+ 5++ against ranged W24 titanic vehicle 420 pts

let targets = {light_infantry, power_armour, terminator_armour, light_vehicle, heavy_vehicle, monster, titanic}
`;

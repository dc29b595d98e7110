// The host's own board: plain data, so JSON.stringify saves it. The figures are invented.

const power = (money, trade) => ({ money, trade, points: 0, atWarWithUsa: false, treaties: [] });
const land = (owner, money, cities, traits) => ({ owner, money, cities, ...traits });
const leader = (owner, strategic, tactical, tactical_maximum, rank, state = "active") => ({
  owner,
  ratings: { strategic, tactical, tactical_maximum, rank },
  state,
});
const corps = (owner, place, troops, leader) => ({ owner, place, troops, leader, corps: true });
const fleet = (owner, heavy, northern) => ({ owner, ships: { "heavy ship": heavy }, northern });

export const IMPERIAL_GUARD = "Imperial Guard";

export function newBoard() {
  return {
    powers: {
      France: power(30, 6),
      "Great Britain": power(45, 20),
      Russia: power(15, 4),
      Austria: power(15, 2),
      Prussia: power(12, 2),
      Spain: power(14, 6),
      Turkey: power(10, 3),
    },
    alliances: [["France", "Spain"]],
    wars: [["France", "Great Britain"]],
    provinces: {
      "Ile de France": land("France", 18, ["Paris"]),
      Provence: land("France", 8, ["Marseille", "Toulon"]),
      England: land("Great Britain", 20, ["London", "Portsmouth"]),
      Muscovy: land("Russia", 14, ["Moscow"], { winter: true }),
      Livonia: land("Russia", 4, ["Riga"], { winter: true, baltic: true }),
      "Lower Austria": land("Austria", 14, ["Vienna"], { winter: true }),
      Brandenburg: land("Prussia", 12, ["Berlin"], { winter: true }),
      Castile: land("Spain", 10, ["Madrid"]),
      Rumelia: land("Turkey", 9, ["Constantinople"], { turkish: true }),
      Egypt: land("Turkey", 4, ["Cairo"], { minor: true, african: true }),
      Holland: land("France", 8, ["Amsterdam"], { minor: true, freeState: true }),
      Denmark: land(null, 5, ["Copenhagen"], { minor: true, winter: true, baltic: true }),
      Portugal: land(null, 5, ["Lisbon"], { minor: true, leaning: { "Great Britain": 2 } }),
      Algeria: land(null, 3, ["Algiers"], { minor: true, african: true }),
      Malta: land(null, 1, ["Valletta"], { minor: true, unarmed: true }),
    },
    ruins: {},
    leaders: {
      Napoleon: leader("France", 5, 5, 6, "A"),
      Wellington: leader("Great Britain", 5, 5, 3, "B"),
      Kutuzov: leader("Russia", 3, 4, 4, "B"),
      Charles: leader("Austria", 4, 4, 6, "A"),
      Brunswick: leader("Prussia", 2, 2, 3, "B"),
      Dumouriez: leader("France", 2, 3, 3, "C", "exiled"),
      Suvorov: leader("Russia", 4, 5, 4, "B", "dead"),
      Murad: leader("Egypt", 2, 2, 2, "C"),
    },
    forces: {
      [IMPERIAL_GUARD]: corps("France", "Ile de France", { guard: 6 }),
      "French I": corps("France", "Provence", { infantry: 14, militia: 4, cavalry: 2 }, "Napoleon"),
      "British I": corps("Great Britain", "England", { infantry: 10, cavalry: 1 }, "Wellington"),
      "Russian I": corps("Russia", "Muscovy", { infantry: 10, militia: 4 }, "Kutuzov"),
      "Austrian I": corps("Austria", "Lower Austria", { infantry: 12, militia: 3 }, "Charles"),
      "Prussian I": corps("Prussia", "Brandenburg", { infantry: 11, militia: 2 }, "Brunswick"),
      "Spanish I": corps("Spain", "Castile", { infantry: 8, militia: 5 }),
      "Spanish bands": { owner: "Spain", place: "Castile", troops: { guerilla: 3 } },
      "Rumelian levy": {
        ...corps("Turkey", "Rumelia", { "feudal infantry": 5 }),
        full: { "feudal infantry": 9 },
      },
    },
    depots: { "Dutch depot": { owner: "Great Britain", place: "Holland", garrison: 2 } },
    fleets: {
      "Channel Fleet": fleet("Great Britain", 20, true),
      "Toulon Fleet": fleet("France", 12, false),
      "Cadiz Fleet": fleet("Spain", 10, true),
    },
    minorWars: {},
    invasions: {},
  };
}

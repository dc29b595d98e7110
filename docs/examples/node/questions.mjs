// The answers to `world.NAME`. `eventcore schema eia` lists each one's params and result.

import { IMPERIAL_GUARD } from "./board.mjs";

const GUARD_CAPACITY = 20;

const namesOf = (things, test) => Object.keys(things).filter((name) => test(things[name]));
const partners = (pairs, power) =>
  pairs.filter((pair) => pair.includes(power)).map(([a, b]) => (a === power ? b : a));
const heldBy = (board, power) => Object.values(board.provinces).filter((it) => it.owner === power);
const findLand = (board, place) =>
  board.provinces[place] ?? Object.values(board.provinces).find((it) => it.cities.includes(place));
const minors = (board, test) => namesOf(board.provinces, (it) => it.minor && test(it));
const leaders = (board, state, test = () => true) =>
  namesOf(board.leaders, (it) => it.state === state && test(it));

export const questions = {
  // --8<-- [start:some]
  powers: (board) => Object.keys(board.powers),
  money: (board, { power }) => board.powers[power].money,
  allies_of: (board, { power }) => partners(board.alliances, power),
  // --8<-- [end:some]
  enemies_of: (board, { power }) => partners(board.wars, power),
  zone(board, { power }) {
    const { points } = board.powers[power];
    if (points <= -8) return "fiasco";
    if (points <= -3) return "instability";
    return points < 5 ? "neutral" : "dominant";
  },
  at_war_with_usa: (board, { power }) => board.powers[power].atWarWithUsa,
  // This host plays one year, which never leaves the first era.
  in_first_era: () => true,
  targets_of: (board, { war }) => board.minorWars[war] ?? [],
  pirate_base: (board) => minors(board, (it) => it.african && !it.owner)[0] ?? "Malta",

  all_provinces: (board) => Object.keys(board.provinces),
  cities_in: (board, { province }) => board.provinces[province].cities,
  cities_of: (board, { power }) => heldBy(board, power).flatMap((it) => it.cities),
  controller: (board, { place }) => findLand(board, place)?.owner ?? null,
  holds_african_or_turkish_land: (board, { power }) =>
    heldBy(board, power).some((it) => it.african || it.turkish),
  in_winter_zone: (board, { province }) => Boolean(board.provinces[province].winter),
  on_the_baltic: (board, { place }) => Boolean(findLand(board, place)?.baltic),

  neutral_minors: (board) => minors(board, (it) => !it.owner),
  free_states_of: (board, { power }) => minors(board, (it) => it.owner === power && it.freeState),
  conquered_minors_of: (board, { power }) =>
    minors(board, (it) => it.owner === power && !it.freeState),
  can_have_troops: (board, { minor }) => !board.provinces[minor].unarmed,
  has_corps_in: (board, { minor }) =>
    Object.values(board.forces).some((it) => it.corps && it.place === minor),
  national_modifier: (board, { power, minor }) => board.provinces[minor].leaning?.[power] ?? 0,

  leaders_of: (board, { power }) => leaders(board, "active", (it) => it.owner === power),
  minor_leaders: (board) => leaders(board, "active", (it) => !(it.owner in board.powers)),
  exiled_leaders: (board) => leaders(board, "exiled"),
  dead_leaders: (board) => leaders(board, "dead"),
  ratings: (board, { leader }) => board.leaders[leader].ratings,

  corps_of: (board, { power }) => namesOf(board.forces, (it) => it.corps && it.owner === power),
  forces_of: (board, { power }) => namesOf(board.forces, (it) => it.owner === power),
  troops_in: (board, { force }) => namesOf(board.forces[force].troops, (count) => count > 0),
  factors: (board, { force, troop }) => board.forces[force].troops[troop] ?? 0,
  commander(board, { corps }) {
    const { leader } = board.forces[corps];
    return board.leaders[leader]?.state === "active" ? leader : null;
  },
  // It fights no battles either.
  lost_factors_last_turn: () => false,
  depleted_feudal_corps: (board) =>
    namesOf(board.forces, ({ troops, full = {} }) =>
      Object.keys(full).some((troop) => (troops[troop] ?? 0) < full[troop]),
    ),
  room_in_imperial_guard: (board) => GUARD_CAPACITY - board.forces[IMPERIAL_GUARD].troops.guard,
  depots_in_enemy_land: (board, { power }) =>
    namesOf(board.depots, ({ owner, place }) => {
      return owner === power && partners(board.wars, power).includes(board.provinces[place].owner);
    }),
  is_in_spain: (board, { depot }) => board.depots[depot].place === "Castile",

  fleets_of: (board, { power }) => namesOf(board.fleets, (it) => it.owner === power),
  ships: (board, { fleet, ship }) => board.fleets[fleet].ships[ship] ?? 0,
  between_gibraltar_and_copenhagen: (board, { fleet }) => board.fleets[fleet].northern,
};

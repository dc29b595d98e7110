// What each effect of `world.apply` does to the board, by its `type`.

import { IMPERIAL_GUARD } from "./board.mjs";

const add = (counts, kind, number) => (counts[kind] = (counts[kind] ?? 0) + number);
const becomes = (state) => (board, { leader }) => (board.leaders[leader].state = state);
const reserve = (board, owner) =>
  (board.forces[`Reserve of ${owner}`] ??= { owner, troops: {} }).troops;

function unusedName(things, stem) {
  let number = 1;
  while (`${stem} (${number})` in things) number++;
  return `${stem} (${number})`;
}

export const effects = {
  // --8<-- [start:some]
  "change-money": (board, { power, amount }) => add(board.powers[power], "money", amount),
  "change-points": (board, { power, amount }) => add(board.powers[power], "points", amount),
  "burn-city": (board, { city }) => (board.ruins[city] = "burned"),
  // --8<-- [end:some]
  "plunder-city": (board, { city }) => (board.ruins[city] = "plundered"),
  "rob-transfer": (board, { receiver, lost }) => add(board.powers[receiver], "money", -lost),
  "surrender-to-usa": (board, { power }) => (board.powers[power].atWarWithUsa = false),
  "cancel-peace-condition"(board, { winner, loser, condition }) {
    const treaty = board.powers[loser].treaties.findLast((it) => it.winner === winner);
    treaty.conditions = treaty.conditions.filter((it) => it !== condition);
  },
  "neutralize-minor": (board, { minor }) =>
    Object.assign(board.provinces[minor], { owner: null, freeState: false }),
  "gain-minor": (board, { power, minor, free_state }) =>
    Object.assign(board.provinces[minor], { owner: power, freeState: free_state }),

  "start-minor-war": (board, { war, targets }) => (board.minorWars[war] = targets),
  "win-minor-war": (board, { war, power }) =>
    (board.minorWars[war] = board.minorWars[war].filter((it) => it !== power)),
  "end-minor-war": (board, { war }) => delete board.minorWars[war],
  "land-americans": (board, { type, minor, ...force }) => (board.invasions[minor] = force),
  "withdraw-americans": (board, { minor }) => delete board.invasions[minor],

  "add-leader"(board, { type, power, cavalry, ...ratings }) {
    const name = unusedName(board.leaders, `General of ${power}`);
    board.leaders[name] = { owner: power, ratings, cavalry, state: "active" };
  },
  "promote-leader"(board, { leader, ratings, becomes_royal }) {
    board.leaders[leader].ratings = ratings;
    board.leaders[leader].royal ||= becomes_royal;
  },
  "withdraw-leader": becomes("sick"),
  "exile-leader": becomes("exiled"),
  "kill-leader": becomes("dead"),
  "return-leader": becomes("active"),

  "gain-troops": (board, { power, troop, count }) => add(reserve(board, power), troop, count),
  "lose-troops": (board, { force, troop, count }) => add(board.forces[force].troops, troop, -count),
  "convert-troops"(board, { force, old, new: better, count }) {
    add(board.forces[force].troops, old, -count);
    add(board.forces[force].troops, better, count);
  },
  "join-imperial-guard"(board, { corps, count }) {
    add(board.forces[corps].troops, "guard", -count);
    add(board.forces[IMPERIAL_GUARD].troops, "guard", count);
  },
  "restore-feudal-corps": (board, { corps }) =>
    Object.assign(board.forces[corps].troops, board.forces[corps].full),
  // This host settles a small fight by trading factors one for one.
  "attack-depot"(board, { depot, guerillas, stay }) {
    const left = add(board.depots[depot], "garrison", -guerillas);
    if (left >= 0) return;
    delete board.depots[depot];
    if (stay) add(board.forces["Spanish bands"].troops, "guerilla", -left);
  },

  "gain-ships"(board, { power, ship, count }) {
    const fresh = { owner: power, ships: {}, northern: false };
    add((board.fleets[`New ships of ${power}`] ??= fresh).ships, ship, count);
  },
  "lose-ship": (board, { fleet, ship }) => add(board.fleets[fleet].ships, ship, -1),
  "copy-counter"(board, { counter }) {
    const isFleet = counter in board.fleets;
    const counters = isFleet ? board.fleets : board.forces;
    const empty = isFleet ? { ships: {} } : { troops: {}, leader: null };
    counters[unusedName(counters, counter)] = { ...counters[counter], ...empty };
  },
};

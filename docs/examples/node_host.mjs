// Plays a year of Empires in Arms on a board of its own, through `eventcore serve`.
// At the first decision it saves, stops the server, and resumes from the file with a new one.
//
//     node node_host.mjs [--seed S] [--unbroken]

import { readFile, writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { newBoard } from "./node/board.mjs";
import { Client } from "./node/client.mjs";
import { effects } from "./node/effects.mjs";
import { questions } from "./node/questions.mjs";

const TURNS = 12;
const FILE = "campaign.json";

class Campaign {
  // --8<-- [start:connect]
  constructor(board) {
    this.board = board;
    this.client = new Client("eia", (method, params) => {
      if (method === "world.apply") effects[params.effect.type](board, params.effect);
      else return questions[method.replace("world.", "")](board, params);
    });
  }

  static async start(seed) {
    const campaign = new Campaign(newBoard());
    campaign.status = await campaign.client.call("new", { seed, world: "client" });
    return campaign;
  }
  // --8<-- [end:connect]

  // --8<-- [start:save]
  async save() {
    await writeFile(FILE, JSON.stringify({ board: this.board, save: await this.ask("dumps") }));
  }

  static async resume() {
    const { board, save } = JSON.parse(await readFile(FILE, "utf8"));
    const campaign = new Campaign(board);
    campaign.status = await campaign.client.call("loads", { save, world: "client" });
    return campaign;
  }
  // --8<-- [end:save]

  ask(method, params) {
    return this.client.call(method, { session: this.status.session, ...params });
  }

  /** Call a method that returns a status, and print what has happened. */
  async play(method, params) {
    this.status = await this.ask(method, params);
    for (const { kind, text } of this.status.records) {
      if (kind !== "phase") console.log(kind === "turn" ? text : `  ${text}`);
    }
  }

  // --8<-- [start:step]
  async step() {
    const { pending, turn, phase } = this.status;
    if (pending.length) {
      // A real host asks the player. The options are a list, or a range of numbers.
      const [{ id, options }] = pending;
      await this.play("answer", { decision: id, answer: options.high ?? options[0] });
    } else if (this.board.played !== `${turn} ${phase}`) {
      this.board.played = `${turn} ${phase}`;
      if (phase === "political" && turn === 4) await this.declareWar("Russia", "Turkey");
      if (phase === "economic") await this.collectIncome();
    } else {
      await this.play(phase === "time-record" ? "play_turn" : "advance");
    }
  }
  // --8<-- [end:step]

  // --8<-- [start:war]
  async declareWar(attacker, target) {
    const cost = await this.ask("query.war_cost", { attacker, target });
    this.board.powers[attacker].points -= cost;
    this.board.wars.push([attacker, target]);
    await this.play("notify", { signal: { type: "war-declared", attacker, target } });
  }
  // --8<-- [end:war]

  async collectIncome() {
    for (const [power, nation] of Object.entries(this.board.powers)) {
      const held = Object.entries(this.board.provinces).filter(([, it]) => it.owner === power);
      const provinces = Object.fromEntries(held.map(([name, it]) => [name, it.money]));
      const { trade } = nation;
      const income = await this.ask("query.income", { power, provinces, trade });
      nation.money += income;
    }
    await this.play("notify", { signal: { type: "income-collected" } });
  }
}

const { values } = parseArgs({
  options: { seed: { type: "string", default: "1798" }, unbroken: { type: "boolean" } },
});
let campaign = await Campaign.start(values.seed);
let mayBreak = !values.unbroken;
try {
  while (campaign.status.turn <= TURNS) {
    if (campaign.status.pending.length && mayBreak) {
      await campaign.save();
      await campaign.client.close();
      campaign = await Campaign.resume();
      mayBreak = false;
      console.log(`(Saved and resumed at: ${campaign.status.pending[0].prompt})`);
    }
    await campaign.step();
  }
  await campaign.save();
} finally {
  await campaign.client.close();
}
for (const [power, { money, points }] of Object.entries(campaign.board.powers)) {
  console.log(`${power}: $${money}, political points ${points}`);
}

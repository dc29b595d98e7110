// Plays each event on the Node.js example's board, and prints what the example can handle.

import { newBoard } from "../../docs/examples/node/board.mjs";
import { Client } from "../../docs/examples/node/client.mjs";
import { effects } from "../../docs/examples/node/effects.mjs";
import { questions } from "../../docs/examples/node/questions.mjs";

let board;
const inert = new Set();
const client = new Client("eia", (method, params) => {
  if (method !== "world.apply") return questions[method.replace("world.", "")](board, params);
  const before = JSON.stringify(board);
  effects[params.effect.type](board, params.effect);
  if (JSON.stringify(board) === before) inert.add(params.text);
});

try {
  for (const [seed, event] of Object.keys((await client.call("game")).events).entries()) {
    board = newBoard();
    const { session } = await client.call("new", { seed, world: "client", decider: "random" });
    await client.call("trigger", { session, event });
  }
  const refusal = await client.call("dance").catch((error) => error.data.type);
  const handled = { questions: Object.keys(questions), effects: Object.keys(effects) };
  console.log(JSON.stringify({ ...handled, inert: [...inert], refusal }));
} finally {
  await client.close();
}

// A client of `eventcore serve`. It knows no game, so it can be copied as it is.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

export class Client {
  #server;
  #handle;
  #waiting = new Map();
  #nextId = 1;
  #ended = null;

  /** `handle(method, params)` answers the server's requests. It may be async, and may `call`. */
  constructor(game, handle) {
    this.#handle = handle;
    this.#server = spawn("eventcore", ["serve", game], { stdio: ["pipe", "pipe", "inherit"] });
    this.#server.on("error", (error) => this.#end(error));
    this.#server.on("close", () => this.#end(new Error("eventcore has ended.")));
    this.#server.stdin.on("error", (error) => this.#end(error));
    createInterface(this.#server.stdout).on("line", (line) => this.#receive(JSON.parse(line)));
  }

  /** The result of a method. An error carries the server's `code` and `data`. */
  call(method, params = {}) {
    if (this.#ended) return Promise.reject(this.#ended);
    const id = this.#nextId++;
    this.#send({ id, method, params });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  async close() {
    this.#server.stdin.end();
    if (!this.#ended) await once(this.#server, "close");
  }

  async #receive({ id, method, params, result, error }) {
    if (method) {
      try {
        this.#send({ id, result: (await this.#handle(method, params)) ?? null });
      } catch (failure) {
        this.#send({ id, error: { code: 1, message: failure.message } });
      }
    } else if (id === null) {
      // The server could not read a line, so it cannot say which call that was.
      this.#rejectAll(Object.assign(new Error(), error));
    } else {
      const call = this.#waiting.get(id);
      this.#waiting.delete(id);
      if (error) call?.reject(Object.assign(new Error(), error));
      else call?.resolve(result);
    }
  }

  #send(message) {
    this.#server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }

  #end(cause) {
    this.#ended ??= cause;
    this.#rejectAll(this.#ended);
  }

  #rejectAll(error) {
    for (const call of this.#waiting.values()) call.reject(error);
    this.#waiting.clear();
  }
}

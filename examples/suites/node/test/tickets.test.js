import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { after, before, beforeEach, describe, test } from "node:test";
import { builder, close } from "../src/database.js";
import { server } from "../src/server.js";
import { topUp } from "../src/tickets.js";

async function post(path, body) {
  const response = await fetch(`http://127.0.0.1:${server.address().port}${path}`, { method: "POST", body });
  return response.status;
}

describe("the box office", () => {
  before(async () => {
    for (const statement of readFileSync("src/schema.sql", "utf8").trim().split("\n")) {
      await builder.raw(statement);
    }
    await once(server.listen(0, "127.0.0.1"), "listening");
  });

  beforeEach(async () => {
    for (const table of ["shows", "tickets", "subscribers", "wallets"]) {
      await builder(table).del();
    }
    await builder("shows").insert({ id: 1, seats: 2 });
    await builder("wallets").insert({ id: 1, balance: 5 });
  });

  after(async () => {
    server.close();
    await close();
  });

  test("a show sells out", async () => {
    assert.equal(await post("/shows/1/tickets"), 201);
    assert.equal(await post("/shows/1/tickets"), 201);
    assert.equal(await post("/shows/1/tickets"), 409);
    assert.equal((await builder("tickets")).length, 2);
  });

  test("an address subscribes once", async () => {
    assert.equal(await post("/subscribers", "ann@example.com"), 201);
    assert.equal(await post("/subscribers", "ann@example.com"), 409);
  });

  test("a top-up adds to the balance", async () => {
    await topUp(1, 10);
    assert.equal((await builder("wallets").first()).balance, 15);
  });
});

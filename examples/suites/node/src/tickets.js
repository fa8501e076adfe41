import { builder, mariadbPool, mysqlPool } from "./database.js";

// The race: two buyers read the same number of seats.
export async function book(showId) {
  const show = await builder("shows").where({ id: showId }).first();
  if (show.seats === 0) {
    return false;
  }
  await builder("shows").where({ id: showId }).update({ seats: show.seats - 1 });
  await builder("tickets").insert({ show_id: showId });
  return true;
}

// The race: two sign-ups both find the address free.
export async function subscribe(email) {
  const known = await mariadbPool.query("SELECT id FROM subscribers WHERE email = ?", [email]);
  if (known.length > 0) {
    return false;
  }
  await mariadbPool.query("INSERT INTO subscribers (email) VALUES (?)", [email]);
  return true;
}

// The race: one of two top-ups is lost.
export async function topUp(walletId, amount) {
  const [[wallet]] = await mysqlPool.execute("SELECT balance FROM wallets WHERE id = ?", [walletId]);
  await mysqlPool.execute("UPDATE wallets SET balance = ? WHERE id = ?", [wallet.balance + amount, walletId]);
}

import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { book, subscribe } from "./tickets.js";

export const server = createServer(async (request, response) => {
  const show = /^\/shows\/(\d+)\/tickets$/.exec(request.url);
  const done = show ? await book(Number(show[1])) : await subscribe(await text(request));
  response.writeHead(done ? 201 : 409).end();
});

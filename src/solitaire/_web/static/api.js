// The server's JSON routes.

import { byId, pause } from "./dom.js";

export class Refusal extends Error {
  constructor(status, body) {
    super(body.error);
    this.status = status;
    this.state = body.state;
  }
}

const UNREACHABLE = { error: "the server cannot be reached" };
const PATIENCE = 10_000;

/** A GET, or with a body a POST. Status 0 means that no answer came. */
export async function api(path, body, signal) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response, reply;
  try {
    response = await fetch(`/api${path}`, { ...post, signal });
    reply = await response.json();
  } catch {
    throw new Refusal(0, response?.status === 500 ? { error: "the server failed" } : UNREACHABLE);
  }
  if (!response.ok) throw new Refusal(response.status, reply);
  return reply;
}

/** Tries until the server answers. Only for requests that are safe to send twice. */
export async function insist(path, body) {
  try {
    for (let wait = 250; ; wait = Math.min(2 * wait, 3000)) {
      try {
        return await api(path, body, AbortSignal.timeout(PATIENCE));
      } catch (error) {
        if (error.status !== 0 && error.status !== 503) throw error;
      }
      byId("offline").hidden = false;
      await pause(wait);
    }
  } finally {
    byId("offline").hidden = true;
  }
}

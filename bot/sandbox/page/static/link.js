// Talking to the sandbox: fetching what there is to show, and acting as the chosen person.

import { byId } from "./dom.js";

const POLL_MILLISECONDS = 500;
const TOAST_MILLISECONDS = 8000;

let draw;
let asked = 0;
let hiding;

export async function follow(drawState) {
  draw = drawState;
  for (;;) {
    await refresh();
    await new Promise((resume) => setTimeout(resume, POLL_MILLISECONDS));
  }
}

export async function refresh() {
  const turn = ++asked;
  const state = await (await request("/state"))?.json();
  if (state && turn === asked) draw(state);
}

/** Resolves to whether it worked. */
export async function act(name, given = {}) {
  const response = await request(`/${name}`, { method: "POST", body: JSON.stringify(given) });
  await refresh();
  return Boolean(response);
}

export async function request(path, options) {
  const response = await fetch(`${path}?as=${sessionStorage.me ?? ""}`, options).catch(() => null);
  if (response?.ok) return response;
  toast(response ? await response.text() : "The sandbox has stopped. Start it again with: signoff demo");
  return null;
}

/** Say something above everything else, open dialogs included. */
export function toast(text) {
  const shown = byId("toast");
  shown.textContent = text;
  shown.togglePopover(false);
  shown.togglePopover(true);
  clearTimeout(hiding);
  hiding = setTimeout(() => shown.togglePopover(false), TOAST_MILLISECONDS);
}

// Scrolling the Slack pane. While the pointer is in it, nothing moves: a click must land on what it was aimed at.

import { byId } from "./dom.js";
import { toast } from "./link.js";

const pane = byId("reading");
const stream = byId("stream");

let place;
let known = new Set();
let isFollowing = false;
let isPointedAt = false;
let unread;

const messages = () => [...stream.querySelectorAll("article")];
const box = (element) => element.getBoundingClientRect();
const top = (element) => box(element).top;
const withTs = (ts) => messages().find((message) => message.dataset.ts === ts);

function isInView(message) {
  const frame = box(pane);
  return top(message) >= frame.top - 1 && top(message) < frame.bottom - 60;
}

/** Scroll to each new message, until the pointer is next used in the pane. */
export function followNews() {
  isFollowing = true;
  release();
}

/** Call `draw`, which redraws the stream. `where` names the person and the tab that it is for. */
export function steadily(where, draw) {
  const heights = new Map([...stream.children].map((thread) => [thread.dataset.ts, box(thread).height]));
  const anchor = stream.querySelector("article:hover") ?? messages().find(isInView);
  const anchorTop = anchor && top(anchor);
  draw();
  const added = messages().filter((message) => !known.has(message.dataset.ts));
  known = new Set(messages().map((message) => message.dataset.ts));
  if (where !== place) return arrive(where);

  // A decided card shrinks, which would pull the next one's buttons under a double click.
  for (const thread of isPointedAt && !isFollowing ? stream.querySelectorAll(".thread") : []) {
    thread.style.minHeight = `${heights.get(thread.dataset.ts) ?? 0}px`;
  }
  const anchored = anchor && withTs(anchor.dataset.ts);
  if (anchored && top(anchored) !== anchorTop) pane.scrollTop += top(anchored) - anchorTop;
  added.forEach(announce);
  markUnread();
}

/** Start at the first card that waits, or else at the end. */
function arrive(where) {
  [place, unread] = [where, undefined];
  release();
  pane.scrollTop = messages().length ? pane.scrollHeight : 0;
  stream.querySelector(".thread:has(button.primary)")?.scrollIntoView();
  markUnread();
}

function announce(message) {
  if (isFollowing) message.scrollIntoView({ block: "nearest" });
  if (isInView(message)) return;
  unread ??= message.dataset.ts;
  if (message.matches(".ephemeral")) toast(message.querySelector(".blocks").innerText);
}

function markUnread() {
  if (unread && (!withTs(unread) || isInView(withTs(unread)))) unread = undefined;
  byId("news").hidden = !unread;
}

function release() {
  for (const thread of stream.children) thread.style.minHeight = "";
}

pane.onpointermove = pane.onpointerdown = () => ([isPointedAt, isFollowing] = [true, false]);
pane.onscroll = markUnread;
pane.onpointerleave = ({ pointerType }) => {
  if (pointerType !== "mouse") return; // A finger leaves after every tap, and is about to come back.
  isPointedAt = false;
  release();
};
byId("news").onclick = () => withTs(unread).scrollIntoView();

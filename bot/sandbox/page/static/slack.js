// The Slack pane: channels, threads, App Home, modals and the message box.

import { drawBlocks, mrkdwn, valuesIn } from "./blocks.js";
import { button, byId, clock, h, sheet, sync } from "./dom.js";
import { act, refresh } from "./link.js";
import { followNews, steadily } from "./scrolling.js";

const seen = new Map();
let tab = 0;
let channel;
let thread = null;

export function drawSlack(state) {
  channel = state.channels[tab];
  if (channel) seen.set(channel.id, channel.messages.at(-1)?.ts);
  const tabs = state.channels.map(({ id, label, messages }) => [label, seen.get(id) !== messages.at(-1)?.ts]);
  sync(byId("tabs"), [...tabs, ["Home", false]].map((each, at) => [...each, at, at === tab]), drawTab);

  byId("reading").classList.toggle("chat", Boolean(channel));
  byId("composer").hidden = !channel;
  byId("thread").hidden = !thread;
  byId("line").placeholder = `Message, @Signoff or ${state.command} help`;
  steadily(`${state.me} ${tab}`, () => {
    if (channel) sync(byId("stream"), threadsOf(channel), (each) => drawThread(each, state.names));
    else sync(byId("stream"), state.home ? [state.home] : [], (view) => h("div.home", {}, drawView(view, state.names)));
  });

  const modal = byId("modal");
  sync(modal, state.modal ? [state.modal] : [], (view) => drawModal(view, state.names));
  if (state.modal && !modal.open) modal.showModal();
  if (!state.modal) modal.close();
}

function drawTab([label, unread, at, ariaSelected]) {
  const onclick = () => {
    [tab, thread] = [at, null];
    return label === "Home" ? act("home") : refresh();
  };
  return h(unread ? "button.unread" : "button", { role: "tab", ariaSelected, onclick }, label);
}

function threadsOf({ id, messages }) {
  const threads = Map.groupBy(messages, (message) => message.thread_ts ?? message.ts);
  return [...threads.values()].map((each) => each.map((message) => ({ ...message, channel: id })));
}

function drawThread([first, ...replies], names) {
  const answers = replies.length > 0 && h("div.replies", {}, replies.map((each) => drawMessage(each, names)));
  return stamped(h("div.thread", {}, drawMessage(first, names), answers), first.ts);
}

function stamped(element, ts) {
  element.dataset.ts = ts;
  return element;
}

function drawMessage(message, names) {
  const { channel, ts, user } = message;
  const operate = (block, control, value) =>
    act("click", { channel, ts, block: block.block_id, control, value });
  const answer = () => {
    thread = message.thread_ts ?? ts;
    byId("line").focus();
    refresh();
  };
  const article = h(message.ephemeral ? "article.ephemeral" : "article", {},
    message.bot_id ? h("img.avatar", { src: "/static/icon.svg", alt: "" }) : h("span.avatar", {}, names[user][0]),
    h("div", {},
      h("header", {},
        h("b", {}, names[user]),
        message.bot_id && h("span.tag", {}, "APP"),
        clock(ts),
        message.ephemeral ? h("small", {}, "Only visible to you") : button("Reply in thread", answer)),
      message.blocks
        ? drawBlocks(message.blocks, { names, operate })
        : h("div.blocks", {}, h("p", { dir: "auto" }, mrkdwn(message.text, names)))));
  return stamped(article, ts);
}

function drawView(view, names) {
  const operate = (block, control, value) => {
    const values = view.type === "modal" ? valuesIn(byId("modal").firstChild, view.blocks) : {};
    return act("click", { view: view.id, block: block.block_id, control, value, values });
  };
  return drawBlocks(view.blocks, { names, operate, state: view.state, errors: view.errors });
}

function drawModal(view, names) {
  const buttons = [
    button(view.close?.text ?? "Close", () => act("close")),
    view.submit && h("button.primary", {}, view.submit.text),
  ];
  const submit = (form) => act("submit", { values: valuesIn(form, view.blocks) });
  return sheet(view.title.text, drawView(view, names), buttons, submit);
}

export function changePerson() {
  return channel ? refresh() : act("home");
}

byId("modal").oncancel = (event) => {
  event.preventDefault();
  act("close");
};

byId("thread").onclick = () => {
  thread = null;
  refresh();
};

byId("composer").onsubmit = async (event) => {
  event.preventDefault();
  const given = { channel: channel.id, thread, text: byId("line").value };
  [byId("line").value, thread] = ["", null];
  followNews();
  if (!(await act("say", given))) [byId("line").value, thread] = [given.text, given.thread];
};

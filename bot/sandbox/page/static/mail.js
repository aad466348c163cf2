// The mail pane: everything sent and received, one letter in full, and writing one.

import { button, byId, clock, h, present, sheet, sync } from "./dom.js";
import { act, request } from "./link.js";
import { followNews } from "./scrolling.js";

let reader;

export function drawMail(state) {
  sync(byId("mails"), state.mail.toReversed(), drawRow);
  byId("write").onclick = () => write({ from: "Sam Taylor <sam@customer.test>", to: state.address });
}

function drawRow(mail) {
  return h("button.mail", { onclick: () => read(mail.number) },
    h("span.who", {},
      h(mail.by_bot ? "span.tag.sent" : "span.tag", {}, mail.by_bot ? "SENT" : "RECEIVED"),
      h("span", {}, mail.by_bot ? `to ${mail.to}` : `from ${mail.from}`),
      clock(mail.at)),
    h("b", { dir: "auto" }, mail.subject || "(no subject)"),
    h("span.preview", { dir: "auto" }, mail.preview));
}

async function read(number) {
  const mail = await (await request(`/mail/${number}`))?.json();
  if (!mail) return;
  reader = mail.recipient;
  const body = [
    h("p.hint", {}, `From ${mail.from}`, h("br", {}), `To ${mail.to}`),
    mail.html ? framed(mail.html) : h("p.text", { dir: "auto" }, mail.text),
  ];
  const [label, title, how] = mail.by_customer
    ? ["Write again as this customer", `Write again as ${mail.from}`, "again"]
    : ["Reply", `Reply as ${reader}`, "reply"];
  const compose = (title, how) => () => draft(title, [], "", ({ text }) => act(how, { number, text }));
  const buttons = [
    button("Close", () => byId("letter").close()),
    mail.by_customer && button("Answer by hand", compose(`Reply as ${reader}`, "reply")),
    h("button.primary", {}, label),
  ];
  present(byId("letter"), sheet(mail.subject, body, buttons, compose(title, how)));
}

/** A frame that runs no script. Its mailto: links lead to this page's own form, and other links nowhere. */
function framed(html) {
  const letter = new DOMParser().parseFromString(html, "text/html");
  for (const link of [...letter.links]) {
    if (link.protocol === "mailto:") Object.assign(link, { href: `/#${link.href}`, target: "_top" });
    else link.removeAttribute("href");
  }
  const frame = h("iframe", { title: "Letter", sandbox: "allow-same-origin allow-top-navigation-by-user-activation" });
  frame.onload = () => (frame.style.height = `${frame.contentDocument.documentElement.scrollHeight}px`);
  frame.srcdoc = `<!doctype html>${letter.documentElement.outerHTML}`;
  return frame;
}

addEventListener("hashchange", () => {
  if (!location.hash.startsWith("#mailto:")) return;
  // In a mailto: link a plus sign is itself, not a space (RFC 6068).
  const { pathname, searchParams } = new URL(location.hash.slice(1).replaceAll("+", "%2B"));
  history.replaceState(null, "", "/");
  const [subject, text] = ["subject", "body"].map((name) => searchParams.get(name) ?? "");
  write({ from: reader, to: decodeURIComponent(pathname), subject, text });
});

function write({ from, to, subject = "", text = "" }) {
  const headers = Object.entries({ From: from, To: to, Subject: subject }).map(([label, value]) =>
    h("label.input", {}, label, h("input", { name: label.toLowerCase(), value, required: label !== "Subject" })));
  draft("New mail", headers, text, (given) => act("write", given));
}

function draft(title, headers, text, send) {
  const dialog = byId("draft");
  const body = h("label.input", {}, "Message", h("textarea", { name: "text", value: text }));
  const buttons = [button("Cancel", () => dialog.close()), h("button.primary", {}, "Send")];
  const submit = async (form) => {
    if (!form.reportValidity() || !(await send(Object.fromEntries(new FormData(form))))) return;
    followNews();
    dialog.close();
    byId("letter").close();
  };
  present(dialog, sheet(title, h("div.blocks", {}, headers, body), buttons, submit));
}

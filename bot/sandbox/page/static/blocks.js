// Block Kit as elements. A surface is {names, operate(block, control, value), state, errors}.

import { button, byId, h, present, sheet } from "./dom.js";

const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };
const PARAGRAPHS = { rich_text_section: "p", rich_text_quote: "blockquote", rich_text_preformatted: "pre" };
const MENTION = /<@(\w+)>/;

const decoded = (text) => text.replace(/&(lt|gt|amp);/g, (entity) => ENTITIES[entity]);

export function mrkdwn(text, names) {
  return text.split(MENTION).map((piece, at) => (at % 2 ? h("mark", {}, `@${names[piece] ?? piece}`) : decoded(piece)));
}

function words(text, surface) {
  return h("p", { dir: "auto" }, text.type === "mrkdwn" ? mrkdwn(text.text, surface.names) : text.text);
}

const STYLES = { bold: "b", italic: "i", strike: "s", code: "code" };

const span = ({ text, style }) =>
  Object.keys(style ?? {}).reduce((inner, name) => h(STYLES[name], {}, inner), h("span", {}, text));

function richText(part) {
  if (part.type !== "rich_text_list") return h(PARAGRAPHS[part.type], { dir: "auto" }, part.elements.map(span));
  const items = part.elements.map((item) => h("li", {}, item.elements.map(span)));
  const list = part.style === "ordered" ? h("ol", { start: part.offset + 1 }, items) : h("ul", {}, items);
  list.style.marginInlineStart = `${part.indent * 24}px`;
  return list;
}

const BLOCKS = {
  divider: () => h("hr", {}),
  header: (block) => h("h3", { dir: "auto" }, block.text.text),
  context: (block, surface) => h("div.context", {}, block.elements.map((text) => words(text, surface))),
  actions: (block, surface) => h("div.actions", {}, block.elements.map((each) => live(block, each, surface))),
  rich_text: (block) => block.elements.map(richText),
  section: (block, surface) =>
    h("div.section", {}, words(block.text, surface), block.accessory && live(block, block.accessory, surface)),
  input: (block, surface) =>
    h("div.input", {},
      h("label", { htmlFor: `field-${block.block_id}` }, block.label.text, block.optional && h("i", {}, " (optional)")),
      Object.assign(field(block, block.element, surface), { id: `field-${block.block_id}` }),
      surface.errors?.[block.block_id] && h("p.error", { role: "alert" }, surface.errors[block.block_id]),
      block.hint && h("p.hint", {}, block.hint.text)),
};

export function drawBlocks(blocks, surface) {
  return h("div.blocks", {}, blocks.map((block) => BLOCKS[block.type](block, surface)));
}

/** What the fields of a form hold, by block id. */
export function valuesIn(form, blocks) {
  const inputs = blocks.filter((block) => block.type === "input");
  return Object.fromEntries(inputs.map((block) => [block.block_id, form.elements[`field-${block.block_id}`].value]));
}

/** A control that tells the app as soon as it is used. */
function live(block, control, surface) {
  const use = (value) => confirmed(control.confirm, () => surface.operate(block, control, value));
  if (control.type !== "button") {
    const onchange = ({ target }) => {
      use(target.value);
      if (!surface.state) target.value = ""; // A menu in a message holds no choice.
    };
    return Object.assign(field(block, control, surface), { onchange });
  }
  return Object.assign(button(control.text.text, () => use()), { className: control.style ?? "" });
}

function field(block, control, surface) {
  const state = surface.state?.values[block.block_id]?.[control.action_id] ?? {};
  if (!control.options) {
    return h(control.multiline ? "textarea" : "input", { value: state.value ?? "", dir: "auto" });
  }
  const placeholder = control.placeholder?.text ?? "…";
  const chosen = state.selected_option?.value;
  return h("select", { ariaLabel: block.label?.text ?? placeholder },
    h("option", { value: "", selected: !chosen, disabled: !block.optional, hidden: !block.optional }, placeholder),
    control.options.map(({ text, value }) => new Option(text.text, value, false, value === chosen)));
}

function confirmed(question, go) {
  if (!question) return go();
  const dialog = byId("confirm");
  const answers = [
    button(question.deny.text, () => dialog.close()),
    h(`button.${question.style ?? "primary"}`, {}, question.confirm.text),
  ];
  const agree = () => {
    dialog.close();
    go();
  };
  return present(dialog, sheet(question.title.text, h("p", {}, question.text.text), answers, agree));
}

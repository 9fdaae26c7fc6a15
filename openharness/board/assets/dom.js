// Small parts that every view uses. Strings always become text nodes.
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

const isPhone = matchMedia("(max-width: 700px)").matches;
const chip = (tone, text, title) => h(`span.chip.${tone}`, { title }, text);
const empty = (title, ...rest) => h("div.empty", h("strong", title), rest);
const command = (text) => h("code.command", text);
const hrefOf = (task) => `#task?id=${encodeURIComponent(task.key.toWellFormed())}`;
const section = (title, ...body) => h("section.panel", h("h2", title), body);

// Titles and requirements keep the backticks of their code spans.
const inline = (text, draw = String) =>
  text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? h("code", draw(part)) : draw(part)));
const linkTo = (task) => (task.missing ? h("span", task.title) : h("a", { href: hrefOf(task) }, inline(task.title)));

const TONES = {
  fresh: "good", landed: "good", passed: "good", verified: "good", stale: "warn", pending: "human",
  superseded: "warn", untried: "warn", failed: "bad", abandoned: "bad", reverted: "bad",
  met: "good", changed: "warn", untested: "warn", lost: "bad",
};
const SIGNS = { good: "✓ ", warn: "! ", bad: "✕ ", human: "… " };

function verdict(group, name) {
  const tone = TONES[name] ?? "plain";
  return chip(tone, (SIGNS[tone] ?? "") + say(`${group}.${name}`), words[`why.${name}`]);
}

// An archive that is no success never looks like one.
function outcomeOf(task) {
  if (task.label === "abandoned" || task.label === "reverted") return task.label;
  return task.successors ? "superseded" : task.verified ? "verified" : task.label;
}

function stateChip(task) {
  if (task.missing) return chip("bad", say("missing"));
  if (task.archived || task.successors) return verdict("state", outcomeOf(task));
  return h(`span.chip.plain.stage-${task.status}`, h("i.dot"), say(`state.${task.status}`));
}

// Draws a long list a part at a time, so that the page's size never depends on the number of tasks.
function paged(container, items, draw, size) {
  let shown = 0;
  const button = h("button.more", { onclick: () => firstLink(extend())?.focus({ preventScroll: true }) });
  const firstLink = (element) => (element.matches("a") ? element : element.querySelector("a"));
  function extend() {
    const drawn = items.slice(shown, shown + size).map((item, at) => draw(item, items[shown + at - 1]));
    container.append(...drawn);
    shown += drawn.length;
    button.textContent = say("more", number(items.length - shown));
    button.hidden = shown >= items.length;
    return drawn[0];
  }
  extend();
  return [container, button];
}

// Which tasks the filters let through.
const SHOWN = {
  ready: (task) => task.ready,
  human: (task) => task.waits,
  blocked: (task) => task.unmet,
  due: (task) => task.due,
  failing: (task) => task.evidence === "failed" || task.evidence === "stale",
};
const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"' };

const termsOf = (query) => folded(query).split(/\s+/).filter(Boolean);
const hasAll = (text, terms) => terms.every((term) => text.includes(term));
const textOf = (html) => html.replace(/<[^>]*>/g, "").replace(/&(?:amp|lt|gt|quot);/g, (found) => ENTITIES[found]);

function headline(task) {
  const parts = [task.title, task.name, task.id, task.source, task.summary, task.next_action, task.primary_worker];
  return (task.headline ??= folded([...parts, task.waits?.map(([, about]) => about)].join("\n")));
}

function bodyOf(task) {
  const { documents, notes, history } = pageOf(task);
  const said = [...notes.map((note) => note.text), ...history.flatMap((event) => event.reason ?? event.note ?? [])];
  return [...documents.map(([, html]) => textOf(html)), ...said].join("\n");
}

const fullText = (task) => (task.fullText ??= `${headline(task)}\n${folded(bodyOf(task))}`);

// In slices, so that the first search finds the text ready and no key press waits for it.
function prepareSearch(from = 0) {
  const until = performance.now() + 12;
  while (from < tasks.length && performance.now() < until) fullText(tasks[from++]);
  if (from < tasks.length) setTimeout(prepareSearch, 0, from);
}

function chosen(among, { line, owner, show, q }) {
  const terms = termsOf(q);
  return among.filter(
    (task) =>
      (!line || folded(task.line) === folded(line)) &&
      (!owner || folded(task.owner) === folded(owner)) &&
      (!Object.hasOwn(SHOWN, show) || SHOWN[show](task)) &&
      (!terms.length || hasAll(fullText(task), terms)),
  );
}

function marked(text, terms) {
  if (!terms.length) return inline(text);
  const pattern = new RegExp(`(${terms.map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})`, "i");
  return inline(text, (plain) => plain.split(pattern).map((part, at) => (at % 2 ? h("mark", part) : part)));
}

// The summary, or the passage that matched where the title does not show why.
function excerpt(task, terms) {
  const summary = task.summary === task.title ? "" : (task.summary ?? "");
  const term = terms.find((each) => !folded(task.title).includes(each));
  const body = term ? `${summary} ${bodyOf(task)}`.replace(/\s+/g, " ") : "";
  const at = term ? body.toLowerCase().indexOf(term) : -1;
  if (at < 0) return summary;
  const lead = at > 36 ? `…${body.slice(at - 36, at).replace(/^\w* /, "")}` : body.slice(0, at);
  return (lead + body.slice(at, at + 300)).toWellFormed();
}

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
  return text.split(pattern).map((part, at) => (at % 2 ? h("mark", part) : part));
}

// The summary, or the passage that matched where the summary does not show why.
function excerpt(task, terms) {
  const term = terms.find((each) => !headline(task).includes(each));
  if (!term) return task.summary === task.title ? "" : (task.summary ?? "");
  const body = bodyOf(task).replace(/\s+/g, " ");
  const start = Math.max(0, body.toLowerCase().indexOf(term) - 40);
  return `${start ? "…" : ""}${body.slice(start, start + 220)}…`.toWellFormed();
}

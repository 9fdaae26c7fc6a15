// The frame around the views. The address holds the view and its filters, so any state can be linked to.
const VIEWS = {
  board: columnsView, waiting: waitingView, graph: graphView, archive: archiveView, decisions: decisionsView,
  time: timingView, promises: promisesView,
};
const main = document.getElementById("view");
const filterBar = document.getElementById("filters");
let lastList = "#board";
let parked = null; // The list that a task's page was opened from, as it was left.

function address() {
  const [name, query] = location.hash.slice(1).split(/\?(.*)/s);
  const view = name === "task" || Object.hasOwn(VIEWS, name) ? name : "board";
  return { view, filters: Object.fromEntries(new URLSearchParams(query)) };
}

function hashOf(view, filters) {
  const query = new URLSearchParams(Object.entries(filters).filter(([, value]) => value)).toString();
  return `#${view}${query && "?"}${query}`;
}

const noMatch = () => empty(say("none.match"), h("a", { href: `#${address().view}` }, say("clear")));

function refilter() {
  const filters = Object.entries(controls).filter(([, control]) => !control.hidden);
  const hash = hashOf(address().view, Object.fromEntries(filters.map(([name, control]) => [name, control.value])));
  history.replaceState(null, "", hash);
  draw();
}

function choice(name, options) {
  const all = [["", say(`all.${name}`)], ...options].map(([value, text]) => h("option", { value }, text));
  return h("select", { name, "aria-label": say(name), onchange: refilter }, all);
}

function distinct(texts) {
  const byFolded = new Map(texts.filter(Boolean).reverse().map((text) => [folded(text), text]));
  return [...byFolded].sort(([a], [b]) => a.localeCompare(b, locale));
}

const controls = {
  q: h("input", {
    type: "search", name: "q", placeholder: say("search"), "aria-label": say("search"), autocomplete: "off",
    // Half-typed pinyin is not a query.
    oninput: (event) => event.isComposing || refilter(),
  }),
  line: choice("line", distinct([...Object.keys(board.lines), ...tasks.map((task) => task.line)])),
  owner: choice("owner", distinct(tasks.map((task) => task.owner))),
  show: choice("show", Object.keys(SHOWN).map((name) => [name, say(`show.${name}`)])),
};
controls.q.addEventListener("compositionend", refilter);
controls.q.addEventListener("focus", () => setTimeout(prepareSearch), { once: true });

const counts = {
  board: openTasks.length,
  waiting: tasks.filter((task) => task.waits).length,
  archive: tasks.length - openTasks.length,
  promises: inForce.length,
};
const tabs = Object.keys(VIEWS).map((view) =>
  h(`a.to-${view}`, say(`view.${view}`), counts[view] && h("span.count", number(counts[view]))),
);

function switchTheme() {
  const root = document.documentElement;
  const present = root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  root.dataset.theme = present === "dark" ? "light" : "dark";
}

function drawFrame(view, filters) {
  Object.keys(VIEWS).forEach((name, at) => {
    tabs[at].href = hashOf(name, { line: filters.line, owner: filters.owner, q: filters.q });
    tabs[at].ariaCurrent = name === view ? "page" : null;
  });
  if (controls.q.value !== (filters.q ?? "")) controls.q.value = filters.q ?? "";
  for (const name of ["line", "owner", "show"]) {
    controls[name].value = folded(filters[name]);
    controls[name].hidden = controls[name].length < 2 || (name === "show" && view !== "board");
  }
}

function draw() {
  const { view, filters } = address();
  document.title = `${board.project} · ${say(`view.${view}`)}`;
  filterBar.hidden = view === "task" || !tasks.length;
  if (view === "task") {
    parked ??= { content: main.firstElementChild, scroll: scrollY, focus: document.activeElement };
    main.replaceChildren(taskView(filters));
    main.focus({ preventScroll: true });
    return scrollTo(0, 0);
  }
  const left = parked?.content?.matches("div") && lastList === hashOf(view, filters) ? parked : null;
  [lastList, parked] = [hashOf(view, filters), null];
  drawFrame(view, filters);
  main.replaceChildren(left?.content ?? h("div", faultsBanner(view), VIEWS[view](filters)));
  left?.focus.focus();
  scrollTo(0, left?.scroll ?? 0);
}

const source = [[board.branch, board.commit].filter(Boolean).join(" @ "), moment(board.made)].filter(Boolean);
document.getElementById("top").append(
  h("div.project", h("strong", board.project), h("span.quiet", source.join(" · "))),
  h("nav", tabs),
  h("button.theme", { onclick: switchTheme, title: say("theme"), "aria-label": say("theme") }, h("i")),
);
filterBar.append(...Object.values(controls));
history.scrollRestoration = "manual";
addEventListener("hashchange", draw);
drawFrame("task", {});
draw();

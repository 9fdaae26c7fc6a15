// The board: a column for each stage, a card for each open task.
function meter(task) {
  if (!task.results || task.evidence === "none") return null;
  const count = (result) => task.results.filter((each) => each === result).length;
  const parts = ["passed", "untried", "pending", "failed", "unknown"].filter(count);
  return h(
    "span.meter",
    { title: say("meter", count("passed"), task.results.length) },
    h("span.bar", parts.map((result) => h(`i.${TONES[result] ?? "plain"}`, { style: { flexGrow: count(result) } }))),
    `${count("passed")}/${task.results.length}`,
  );
}

const metCount = (task) => task.progress.filter(([, state]) => state === "met").length;
const progressText = (task) => task.progress.map(([id, state]) => `${id} ${say(`part.${state}`)}`).join(" · ");

function flags(task) {
  return [
    task.faults.length > 0 && chip("bad", say("broken")),
    [...new Set(task.waits?.map(([kind]) => kind))].map((kind) => chip("human", say(`wait.${kind}`))),
    task.cycle ? chip("bad", say("cycle")) : task.unmet && chip("warn", say("blocked", task.unmet)),
    task.progress && chip("info", say("partsMet", metCount(task), task.progress.length), progressText(task)),
    task.parent !== undefined && chip("plain", say("partOf", tasks[task.parent].name)),
    task.parentAmended && chip("warn", say("parentAmended")),
    task.due && chip("warn", say("due")),
    task.triggers?.some(([, isDue]) => isDue === null) && chip("bad", say("trigger.unknown")),
    task.attention && task.attention !== "active" && chip("plain", say(`attention.${task.attention}`)),
    task.claims?.map(([worker, live]) => chip(live ? "info" : "warn", say(live ? "claimed" : "expired", worker))),
  ];
}

function card(task) {
  const held = age(task);
  return h(
    `a.card${task.attention === "parked" ? ".parked" : ""}`,
    { href: hrefOf(task) },
    h(
      "span.meta",
      task.priority && h("b", task.priority),
      h("span.name", task.name),
      held !== undefined && h("span", { title: say("age") }, duration(held)),
    ),
    h("span.title", inline(task.title)),
    task.evidence !== "none" && h("span.evidence", verdict("evidence", task.evidence), meter(task)),
    h("span.chips", flags(task)),
    whose(task) && h("span.meta", h("span.name", whose(task))),
  );
}

function column(stage, members) {
  return h(
    `section.column.stage-${stage}${members.length ? "" : ".vacant"}`,
    h("h2", h("i.dot"), say(`state.${stage}`), h("span.count", number(members.length))),
    members.length > 0 && paged(h("div.cards"), members, card, isPhone ? 8 : 36),
  );
}

function aboutLine(name) {
  const [key, line] = Object.entries(board.lines).find(([each]) => folded(each) === folded(name)) ?? [];
  if (!line) return null;
  const facts = [["owner", line.owner], ["boundary", line.boundary], ["goals", [line.goals ?? []].flat().join(" · ")]];
  const known = facts.filter(([, text]) => text);
  return h("p.line", h("strong", key), known.map(([label, text]) => h("span", h("b", say(label)), " ", text)));
}

function columnsView(filters) {
  if (!openTasks.length) return empty(say("none.open"), command("openharness task-package new <name>"));
  const found = chosen(openTasks, filters);
  if (!found.length) return noMatch();
  // A status typed by hand may say `archived` of a folder that has not moved.
  const stages = new Set([...board.stages, ...found.map((task) => task.status)]);
  const columns = [...stages].map((stage) => column(stage, found.filter((task) => task.status === stage)));
  return [aboutLine(filters.line), h("div.columns", columns)];
}

function faultList(problems) {
  return paged(h("ul"), problems, ([, message, fix]) => h("li", message, h("span.quiet", inline(fix))), 50);
}

function faultsBanner(view) {
  if (!board.problems.length) return null;
  const summary = h("summary", say("problems", number(board.problems.length)));
  const isOpen = view === "board" && board.problems.length <= 3;
  return h("details.faults", { open: isOpen ? "" : undefined }, summary, faultList(board.problems));
}

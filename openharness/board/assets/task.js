// One task's page.
function coverage(task, { requirements, checks }) {
  if (!requirements.length || (task.archived && !checks.length)) return null;
  const failed = (id) => task.failed?.includes(id) && [" ", chip("bad", say("result.failed"))];
  const check = ([id, title, , text]) =>
    h("details.check", h("summary", h("b", id), " ", inline(title), failed(id)), h("pre", text));
  const rows = requirements.map(([id, text], at) => {
    const covering = checks.filter(([, , covers]) => covers.includes(id));
    return [
      [h("b", id), " ", inline(text)],
      covering.length ? covering.map(check) : h("span.quiet", say("uncovered")),
      verdict("result", task.results?.[at] ?? "unknown"),
    ];
  });
  return section(say("coverage"), table(["requirement", "checks", "result"], rows));
}

function documentTabs(documents) {
  if (!documents.length) return null;
  const body = h("div.prose", { role: "tabpanel" });
  function select(at) {
    tabs.forEach((tab, each) => Object.assign(tab, { ariaSelected: each === at, tabIndex: each === at ? 0 : -1 }));
    // The one place where markup is trusted: `prose.py` made it, and the page's policy stands behind that.
    if (documents[at][1]) body.innerHTML = documents[at][1];
    else body.replaceChildren(h("p.quiet", say("unwritten")));
    const title = body.querySelector(":scope > h2:first-child");
    if (folded(title?.textContent) === folded(tabs[at].textContent)) title.remove();
  }
  const tabs = documents.map(([name], at) =>
    h("button", { role: "tab", onclick: () => select(at) }, say(`document.${name}`)),
  );
  function onkeydown(event) {
    const next = tabs[tabs.indexOf(event.target) + { ArrowLeft: -1, ArrowRight: 1 }[event.key]];
    next?.focus();
    next?.click();
  }
  select(Math.max(0, documents.findIndex(([, html]) => html)));
  return h("section.panel", h("div.tabs", { role: "tablist", "aria-label": say("documents"), onkeydown }, tabs), body);
}

function eventText(event) {
  const details = {
    gate: () => [say(`gate.${event.gate}`)],
    run: () => [say(`result.${event.result}`), event.failed?.join(", ")],
    review: () => [event.target, say(`role.${event.role}`), say(`result.${event.verdict}ed`)],
    imported: () => [event.source, event.source_id],
  }[event.event]?.() ?? [event.state && say(`state.${event.state}`)];
  return [say(`event.${event.outcome ?? event.event}`), ...details].filter(Boolean).join(" · ");
}

function historyOf({ history, notes }) {
  const replaced = new Set(notes.flatMap((note) => note.supersedes));
  const entries = [
    ...history.map((event) => ({ ...event, what: eventText(event), text: event.reason ?? event.note })),
    ...notes.map((note) => ({ ...note, what: say(`note.${note.kind}`) })),
  ].sort((a, b) => Date.parse(a.at) - Date.parse(b.at) || 0);
  const item = (entry) =>
    h(
      `li.${TONES[entry.result ?? entry.outcome] ?? "plain"}`,
      h("b", entry.what),
      h("span.quiet", `${moment(entry.at)} · ${entry.by}`),
      entry.text && h("p", replaced.has(entry.id) ? h("del", entry.text) : inline(entry.text)),
    );
  return entries.length > 0 && section(say("history"), paged(h("ol.history"), entries.reverse(), item, 40));
}

function factsOf(task) {
  const related = (others) => others?.length && paged(h("div"), others, (o) => h("p", linkTo(o), " ", stateChip(o)), 20);
  const trigger = ([text, isDue]) => h("p", text, " ", isDue !== false && chip("warn", say(isDue ? "due" : "unknown")));
  const facts = {
    id: [task.id, task.source && ` · ${task.source}`],
    type: say(`type.${task.type}`),
    line: task.line,
    owner: task.owner,
    worker: task.primary_worker,
    priority: task.priority,
    claim: task.claims?.map(([worker, , until]) => h("p", say("until", worker, moment(until)))),
    triggers: task.triggers?.map(trigger),
    parent: related(task.parent === undefined ? [] : [tasks[task.parent]]),
    needs: related(task.needs),
    neededBy: related(task.neededBy),
    successors: related(task.successors?.map((place) => tasks[place])),
    artifacts: task.artifacts?.map((text) => h("p", text)),
    folder: h("code", task.folder),
  };
  const known = Object.entries(facts).filter(([, value]) => value);
  return h("section.panel", h("dl", known.map(([key, value]) => [h("dt", say(key)), h("dd", value)])));
}

function nextOf(task) {
  const waits = task.waits?.map((wait) => [h("p", inline(waitText(task, wait))), command(wait[2])]);
  const step = task.next?.startsWith("openharness ") ? command(task.next) : task.next && h("p.quiet", inline(task.next));
  const steps = [
    !task.archived && task.next_action && h("p", inline(task.next_action)),
    task.holds && h("ul.holds", holdsOf(task).map((text) => h("li", inline(text)))),
    !waits && step,
  ];
  return [
    task.faults.length > 0 && h("div.faults", faultList(task.faults)),
    waits && h("section.panel.ask", h("h2", say("view.waiting")), waits),
    steps.some(Boolean) && section(say("next"), steps),
  ];
}

function taskView({ id }) {
  const back = h("a.back", { href: lastList }, `← ${say("back")}`);
  const task = byKey.get(id);
  if (!task) return h("div.wide", back, empty(say("none.task", id ?? "")));
  const page = pageOf(task);
  const evidence = task.evidence !== "none" && !(task.archived && !task.verified) && verdict("evidence", task.evidence);
  const decisions = page.decisions.map((each) => decisionItem(task, each));
  document.title = `${task.title} · ${board.project}`;
  return h(
    "article.wide.task",
    back,
    h("h1", inline(task.title)),
    h("div.chips", stateChip(task), evidence, flags(task)),
    task.summary && task.summary !== task.title && h("p.summary", inline(task.summary)),
    h(
      "div.sides",
      h(
        "div",
        nextOf(task),
        partsOf(task, page),
        (!task.progress || task.evidence !== "none") && coverage(task, page),
        documentTabs(page.documents),
        decisions.length > 0 && section(say("view.decisions"), decisions),
      ),
      h("aside", factsOf(task), timeOf(task), historyOf(page)),
    ),
  );
}

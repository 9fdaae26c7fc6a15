// Finished work, and what was decided along the way.
function archiveView(filters) {
  const archived = newestFirst.filter((task) => task.archived);
  if (!archived.length) return empty(say("none.archive"));
  const terms = termsOf(filters.q);
  const isNamed = (task) => hasAll(headline(task), terms);
  const found = chosen(archived, filters).sort((a, b) => terms.length && isNamed(b) - isNamed(a));
  if (!found.length) return noMatch();
  const row = (task) =>
    h(
      "a.row.entry",
      { href: hrefOf(task) },
      h("time.quiet", dayOf(task)),
      h("span.body", h("span.title", marked(task.title, terms)), h("span.quiet", marked(excerpt(task, terms), terms))),
      h("span.chips", flags(task), task.line && chip("plain", task.line), stateChip(task)),
    );
  const count = h("p.legend", { role: "status" }, say("found.tasks", number(found.length)));
  return h("div.narrow", count, paged(h("div.rows"), found, row, 50));
}

function decisionItem(task, [said, reason, rejected, id], terms = []) {
  // Memory words an ending in English, and repeats the title.
  const decision = folded(said) === folded(`${task.label}: ${task.title}`) ? say("givenUp") : said;
  const part = (label, text) => text && h("p.quiet", h("b", say(label)), " ", marked(text, terms));
  // Memory takes a rejection for the reason where no other is given.
  const why = rejected.includes(reason) ? "" : reason;
  // What is out of scope is its own rejection.
  const others = rejected.filter((text) => !said.endsWith(`: ${text}`)).join(" · ");
  const endedBy = task.endedDecisions?.[id];
  const mark = endedBy && [chip("warn", say("retiredBy", endedBy)), " "];
  return h("div.decision", h("p", mark, marked(decision, terms)), part("reason", why), part("rejected", others));
}

function decisionsView(filters) {
  const deciding = newestFirst.filter((task) => task.decisions);
  if (!deciding.length) return empty(say("none.decisions"));
  const terms = termsOf(filters.q);
  const fits = (task, each) => !terms.length || hasAll(folded([task.title, ...each.slice(0, 3)].join("\n")), terms);
  const own = (task) => (task.decided ??= pageOf(task).decisions).filter((each) => fits(task, each));
  const found = chosen(deciding, { ...filters, q: "" }).filter((task) => !terms.length || own(task).length);
  if (!found.length) return noMatch();
  const total = found.reduce((sum, task) => sum + (terms.length ? own(task).length : task.decisions), 0);
  const entry = (task, before) =>
    h(
      "article.event",
      h("time.quiet", (!before || dayOf(before) !== dayOf(task)) && (dayOf(task) || say("undated"))),
      h(
        "div.row",
        h("div.head", linkTo(task), stateChip(task)),
        own(task).map((each) => decisionItem(task, each, terms)),
      ),
    );
  const count = h("p.legend", { role: "status" }, say("found.decisions", number(total)));
  return h("div.narrow", count, paged(h("div.timeline"), found, entry, 25));
}

// What only a human can move on, then what the digest would list.
function waitText(task, [kind, about]) {
  return kind === "decision" ? about : say(`ask.${kind}`, about || say(`state.${task.status}`));
}

function holdsOf({ holds = [], moreHolds, folder }) {
  return [...holds.map((text) => text.replace(`${folder}/`, "")), ...(moreHolds ? [say("others", moreHolds)] : [])];
}

function waitRow(task, text, line) {
  return h(
    "article.row",
    h("div.head", linkTo(task), stateChip(task), h("span.quiet", whose(task))),
    text && h("p", inline(text)),
    line && command(line),
  );
}

function waitGroup(title, rows) {
  const heading = h("h2", title, h("span.count", number(rows.length)));
  return rows.length > 0 && h("section.group", heading, paged(h("div.rows"), rows, (row) => waitRow(...row), 30));
}

function waitingView(filters) {
  const found = chosen(tasks, filters);
  const open = found.filter((task) => !task.archived);
  const asks = ["decision", "review", "approval", "acceptance"].map((kind) => {
    const own = (task) => (task.waits ?? []).filter((wait) => wait[0] === kind);
    const rows = found.flatMap((task) => own(task).map((wait) => [task, waitText(task, wait), wait[2]]));
    return waitGroup(say(`wait.${kind}`), rows);
  });
  const group = (key, test, text) => waitGroup(say(key), open.filter(test).map((task) => [task, ...text(task)]));
  const dueOnes = (task) => task.triggers.filter(([, isDue]) => isDue).map(([text]) => text);
  const lapsed = (task) => task.claims?.find(([, live]) => !live);
  const lost = (task) => task.needs.filter((need) => need.missing || ["abandoned", "reverted"].includes(need.label));
  const fate = (need) => `${need.title} (${say(need.missing ? "missing" : `state.${need.label}`)})`;
  const isStale = (task) => task.evidence === "stale" && task.attention !== "parked";
  return h(
    "div.narrow",
    asks.some(Boolean) ? asks : empty(say("none.waiting")),
    group("group.due", (task) => task.due, (task) => [[...dueOnes(task), task.next_action ?? []].flat().join(" · ")]),
    group("group.stale", isStale, (task) => [holdsOf(task).join("; "), task.next]),
    group("group.lost", (task) => lost(task).length, (task) => [lost(task).map(fate).join(" · ")]),
    group("group.expired", lapsed, (task) => [`${lapsed(task)[0]} · ${moment(lapsed(task)[2])}`]),
    group("cycle", (task) => task.cycle, (task) => [task.cycle.join(" → ")]),
  );
}

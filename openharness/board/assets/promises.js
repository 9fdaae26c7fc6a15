// What the project promises, by area.
const promises = board.promises;
const inForce = promises.filter((promise) => !promise.endedBy.length);
const TESTS_SHOWN = 4;

function promiseRow(promise, terms) {
  const shown = promise.tests.length ? promise.tests : promise.commands;
  const more = shown.length > TESTS_SHOWN && h("span.quiet", say("moreTests", number(shown.length - TESTS_SHOWN)));
  const ending = promise.endedBy.length > 0 && h("span.quiet", say("endedBy", promise.endedBy.join(", ")));
  return h(
    `div.row.promise${ending ? ".ended" : ""}`,
    h("p.title", marked(promise.text, terms)),
    h(
      "div.head",
      promise.state !== "standing" && verdict("promise", promise.state),
      h("a", { href: hrefOf(tasks[promise.task]), title: tasks[promise.task].title }, promise.id),
      ending || [shown.slice(0, TESTS_SHOWN).map((name) => h("code", name)), more],
    ),
  );
}

function areaGroup([area, members], terms) {
  const decisions = new Map(members.flatMap((promise) => promise.decisions.map((each) => [each[0], each])));
  const decision = ([id, said, reason]) => h("p.quiet", h("b", id), " ", inline(`${said} ${reason}`));
  const behind = decisions.size > 0 && h("details.behind", h("summary", say("behind", number(decisions.size))));
  if (behind) behind.append(...[...decisions.values()].map(decision));
  return h(
    "section.group",
    h("h2", area, h("span.count", number(members.length))),
    paged(h("div.rows"), members, (promise) => promiseRow(promise, terms), 30),
    behind,
  );
}

function promisesView(filters) {
  if (!promises.length) return empty(say("none.promises"), command("openharness task-package new <name> --existing"));
  const terms = termsOf(filters.q);
  const owners = new Set(chosen(tasks, { ...filters, q: "" }));
  const words = ({ id, text, area, tests, task }) => folded([id, text, area, tests, tasks[task].title].join("\n"));
  const among = filters.ended ? promises : inForce;
  const found = among.filter((each) => owners.has(tasks[each.task]) && (!terms.length || hasAll(words(each), terms)));
  const ended = promises.length - inForce.length;
  const other = hashOf("promises", { ...filters, ended: filters.ended ? "" : "1" });
  const toggle = ended > 0 && [" · ", h("a", { href: other }, say(filters.ended ? "hideEnded" : "showEnded", ended))];
  const count = h("p.legend", { role: "status" }, say("found.promises", number(found.length)), toggle);
  const areas = [...Map.groupBy(found, (promise) => promise.area)];
  return h("div.narrow", count, found.length ? paged(h("div"), areas, (area) => areaGroup(area, terms), 20) : noMatch());
}

function partsOf(task, { requirements }) {
  if (!task.progress) return null;
  const texts = new Map(requirements);
  const part = (place) => h("p", linkTo(tasks[place]), " ", stateChip(tasks[place]));
  const rows = task.progress.map(([id, state, parts]) => [
    [h("b", id), " ", inline(texts.get(id) ?? "")],
    parts.length ? parts.map(part) : h("span.quiet", say("noPart")),
    verdict("part", state),
  ]);
  return section(say("parts"), table(["requirement", "parts", "result"], rows));
}

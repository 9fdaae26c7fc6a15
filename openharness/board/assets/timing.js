// Time spent in each stage: over all tasks, and by one.
const median = (sorted) => (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
const ninetieth = (sorted) => sorted[Math.ceil(sorted.length * 0.9) - 1];
const share = (part, whole) => ({ style: { width: `${whole ? (100 * part) / whole : 0}%` } });

function table(headings, rows) {
  const head = h("thead", h("tr", headings.map((key) => h("th", { scope: "col" }, say(key)))));
  // On a phone each cell stands under its own heading.
  const row = (cells) => h("tr", cells.map((cell, at) => h("td", { "data-label": say(headings[at]) }, cell)));
  return h("table.grid", head, h("tbody", rows.map(row)));
}

function timingView(filters) {
  const found = chosen(tasks, filters);
  const stages = board.stages.map((stage) => {
    const here = found.filter((task) => task.status === stage && !task.archived);
    const past = found.flatMap((task) => (task.status === stage ? [] : (task.spent?.[stage] ?? [])));
    const oldest = here.filter((task) => task.since).sort((a, b) => a.since - b.since)[0];
    return { stage, here, oldest, past: past.sort((a, b) => a - b) };
  });
  if (!stages.some(({ past, oldest }) => past.length || oldest)) return empty(say("none.time"));
  const longest = Math.max(...stages.map(({ past }) => ninetieth(past) ?? 0));
  const rows = stages.map(({ stage, here, oldest, past }) => [
    h(`span.stage.stage-${stage}`, h("i.dot"), say(`state.${stage}`)),
    past.length
      ? h(
          `span.spread.stage-${stage}`,
          h("span.track", h("i.tail", share(ninetieth(past), longest)), h("i", share(median(past), longest))),
          h("b", duration(median(past))),
        )
      : "–",
    past.length ? duration(ninetieth(past)) : "–",
    number(past.length),
    number(here.length),
    oldest ? [linkTo(oldest), " ", h("span.quiet.whole", duration(age(oldest)))] : "–",
  ]);
  const headings = ["stage", "median", "ninetieth", "left", "here", "oldest"].map((name) => `time.${name}`);
  return h("div.wide", h("p.legend", say("time.hint")), h("div.panel.times", table(headings, rows)));
}

function timeOf(task) {
  const spent = { ...task.spent };
  if (age(task) !== undefined) spent[task.status] = (spent[task.status] ?? 0) + age(task);
  const stages = board.stages.filter((stage) => stage in spent);
  const total = stages.reduce((sum, stage) => sum + spent[stage], 0);
  const line = (stage) => h(`li.stage-${stage}`, h("i.dot"), say(`state.${stage}`), h("span", duration(spent[stage])));
  const parts = stages.map((stage) => h(`i.stage-${stage}`, share(spent[stage], total)));
  return stages.length > 0 && section(say("view.time"), h("div.split", parts), h("ul.spent", stages.map(line)));
}

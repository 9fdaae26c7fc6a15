// Draws the dependency graph: tasks as links, edges as one SVG behind them.
const NODE = { height: 76, lane: 6, gap: 14, ...(isPhone ? { width: 144, step: 180 } : { width: 236, step: 296 }) };
const GRAPH_PART = 120;

function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function edge(path) {
  const [start, end] = [path[0], path.at(-1)];
  let [x, y] = [start.column * NODE.step + NODE.width, start.y];
  let d = `M${x} ${y}`;
  const isBackward = start.column >= end.column;
  for (const slot of path.slice(1)) {
    const left = slot.column * NODE.step - (slot === end ? 2 : 0);
    d += isBackward
      ? `h12V-10H${left - 14}V${slot.y}H${left}`
      : `C${x + 28} ${y} ${left - 28} ${slot.y} ${left} ${slot.y}`;
    d += slot === end ? "m-6 -4l6 4l-6 4" : `h${NODE.width}`;
    [x, y] = [left + NODE.width, slot.y];
  }
  const isCycle = start.task.cycle && end.task.cycle;
  return svg("path", { d, class: isCycle ? "looped" : start.task.done ? "met" : "unmet" });
}

function node({ task, column, y }, isDimmed) {
  const px = (value) => `${value}px`;
  const style = {
    left: px(column * NODE.step), top: px(y - NODE.height / 2), width: px(NODE.width), height: px(NODE.height),
  };
  const flag = task.cycle ? chip("bad", say("looped")) : task.ready && chip("info", say("ready"));
  return h(
    `a.card.node${isDimmed ? ".dimmed" : ""}`,
    { href: task.missing ? undefined : hrefOf(task), title: task.title, style },
    h("span.title", inline(task.title)),
    h("span.chips", stateChip(task), !isPhone && flag),
  );
}

function drawing(group, matching) {
  const { slots, edges, columns, bottom } = layOut(group, NODE);
  const width = (columns - 1) * NODE.step + NODE.width;
  const lines = svg("svg", { width, height: bottom, "aria-hidden": true });
  for (const path of edges) lines.append(edge(path));
  const nodes = slots.map((slot) => node(slot, matching && !matching.has(slot.task)));
  return h("div.canvas", { style: { width: `${width}px`, height: `${bottom}px` } }, lines, nodes);
}

// Of a large group, what the filters chose comes first, then its neighbours, then the rest in the order of the work.
function graph(group, matching) {
  const inOrder = [...depths(group).keys()];
  const members = new Set(group);
  const near = inOrder.filter((task) => matching?.has(task)).flatMap((task) => [task, ...task.needs, ...task.neededBy]);
  const order = [...new Set([...near.filter((task) => members.has(task)), ...inOrder])];
  const [frame, button] = [h("div.graph"), h("button.more", { onclick: extend })];
  let shown = 0;
  function extend() {
    shown += GRAPH_PART;
    frame.replaceChildren(drawing(order.slice(0, shown), matching));
    button.textContent = say("more", number(order.length - shown));
    button.hidden = shown >= order.length;
  }
  extend();
  return h("div.group", frame, button);
}

function graphView(filters) {
  const found = chosen(openTasks, filters);
  const matching = found.length < openTasks.length ? new Set(found) : null;
  const groups = linkedGroups(found);
  if (!groups.length && matching) return noMatch();
  if (!groups.length) return empty(say("none.graph"), command("openharness task-package set <task> depends_on=<other>"));
  const key = (kind) => h("span", h(`i.stroke.${kind}`), say(`edge.${kind}`));
  return [
    h("p.legend", h("span", say("graph.hint")), key("unmet"), key("met")),
    paged(h("div"), groups, (group) => graph(group, matching), 10),
  ];
}

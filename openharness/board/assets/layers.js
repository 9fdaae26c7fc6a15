// Lays a dependency graph out in columns, with what must come first on the left.

// The groups of tasks that are linked, the largest first. A finished task's own needs no longer matter.
const needsOf = (task) => (task.archived ? [] : task.needs);

function linkedGroups(seeds) {
  const seen = new Set();
  const groups = [];
  for (const seed of seeds) {
    if (seen.has(seed)) continue;
    const group = new Set([seed]);
    for (const task of group) {
      seen.add(task);
      for (const other of [...needsOf(task), ...task.neededBy.filter((each) => !each.archived)]) group.add(other);
    }
    if (group.size > 1 || seed.cycle) groups.push([...group]);
  }
  return groups.sort((a, b) => b.length - a.length);
}

// Each task's column. The order is that of the work; a cycle is cut where it is met.
function depths(group) {
  const members = new Set(group);
  const left = new Map(group.map((task) => [task, needsOf(task).filter((need) => members.has(need)).length]));
  const queue = group.filter((task) => !left.get(task));
  const cuts = [...group.filter((task) => task.cycle), ...group].values();
  const depth = new Map();
  for (let at = 0; depth.size < group.length; at++) {
    const task = (queue[at] ??= cuts.next().value);
    if (depth.has(task)) continue;
    depth.set(task, needsOf(task).reduce((most, need) => Math.max(most, (depth.get(need) ?? -1) + 1), 0));
    for (const later of task.neededBy.filter((each) => members.has(each) && !each.archived)) {
      left.set(later, left.get(later) - 1);
      if (!left.get(later)) queue.push(later);
    }
  }
  return depth;
}

// An edge that skips columns gets a lane in each, so that it never runs behind another task.
function layOut(group, { height, lane, gap }) {
  const columns = [];
  const add = (slot) => ((columns[slot.column] ??= []).push(slot), slot);
  const slots = new Map([...depths(group)].map(([task, column]) => [task, add({ task, column, from: [], height })]));
  const edges = [];
  for (const [task, end] of slots) {
    for (const start of needsOf(task).flatMap((need) => slots.get(need) ?? [])) {
      const path = [start];
      for (let column = start.column + 1; column < end.column; column++) {
        path.push(((start.lanes ??= [])[column] ??= add({ column, from: [path.at(-1)], height: lane })));
      }
      if (start.column < end.column) end.from.push(path.at(-1));
      edges.push([...path, end]);
    }
  }
  let bottom = 0;
  for (const column of columns) {
    for (const slot of column) slot.wish = slot.from.reduce((sum, each) => sum + each.y, 0) / (slot.from.length || 1);
    let free = 0;
    for (const slot of column.sort((a, b) => a.wish - b.wish)) {
      slot.y = Math.max(slot.wish, free + slot.height / 2);
      free = slot.y + slot.height / 2 + gap;
    }
    bottom = Math.max(bottom, free - gap);
  }
  return { slots: [...slots.values()], edges, columns: columns.length, bottom };
}

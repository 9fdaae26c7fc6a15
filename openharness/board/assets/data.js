// The embedded data. A task's page is parsed only when something needs it.
const embedded = (id) => document.getElementById(id).textContent;
const words = JSON.parse(embedded("words"));
const board = JSON.parse(embedded("index"));
const tasks = board.tasks;
const folded = (text) => (text ?? "").normalize("NFKC").toLowerCase();
const byKey = new Map();
const faultsByFolder = new Map();

for (const problem of board.problems) {
  if (!faultsByFolder.has(problem[0])) faultsByFolder.set(problem[0], []);
  faultsByFolder.get(problem[0]).push(problem);
}
tasks.forEach((task, place) => {
  // An id outlives archiving, so links keep working; a copied folder shares one.
  task.key = byKey.has(task.id) ? task.folder : task.id;
  byKey.set(task.key, task);
  Object.assign(task, { place, neededBy: [], faults: faultsByFolder.get(task.folder) ?? [] });
  task.title ??= task.name;
  task.due = task.triggers?.some(([, isDue]) => isDue);
});
for (const task of tasks) {
  const missing = (name) => ({ title: name, missing: true, needs: [], neededBy: [] });
  task.needs = [...new Set(task.needs)].map((need) => (typeof need === "number" ? tasks[need] : missing(need)));
  for (const need of task.needs) need.neededBy.push(task);
}

const openTasks = tasks.filter((task) => !task.archived);
const newestFirst = tasks.toSorted((a, b) => ((a.at ?? "") < (b.at ?? "")) - ((a.at ?? "") > (b.at ?? "")));
const BLANK_PAGE = { documents: [], requirements: [], checks: [], history: [], notes: [], decisions: [] };
let pageLines;

function pageOf(task) {
  pageLines ??= embedded("pages").split("\n");
  return { ...BLANK_PAGE, ...JSON.parse(pageLines[task.place]) };
}

function say(key, ...values) {
  return (words[key] ?? key.slice(key.indexOf(".") + 1)).replace(/\{(\d)\}/g, (_, at) => values[at]);
}

const locale = document.documentElement.lang;
const number = (value) => value.toLocaleString(locale);

function duration(seconds) {
  const units = [["day", 86400], ["hour", 3600], ["minute", 60]];
  const [unit, size] = units.find(([, each]) => seconds >= each) ?? [];
  if (!unit) return say("unit.moment");
  const amount = seconds / size;
  return say(`unit.${unit}`, amount < 10 && unit !== "minute" ? +amount.toFixed(1) : number(Math.round(amount)));
}

// In the reader's own time zone. What is no full time stays as it was written.
function moment(value) {
  const date = typeof value === "number" ? new Date(value * 1000) : new Date(/T\d/.test(value) ? value : NaN);
  if (isNaN(date)) return value;
  return new Date(date - date.getTimezoneOffset() * 60000).toISOString().slice(0, 16).replace("T", " ");
}

const whose = (task) => [task.line, task.owner].filter(Boolean).join(" · ");
const dayOf = (task) => task.at?.slice(0, 10) ?? "";
// As of when the board was made, like everything else on it.
const age = (task) => (task.since && !task.archived ? Math.max(0, board.made - task.since) : undefined);

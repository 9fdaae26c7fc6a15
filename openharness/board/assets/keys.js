// The keyboard. Tab and Enter reach everything; these keys are quicker.
const ARROWS = { ArrowDown: [0, 1], ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowLeft: [-1, 0] };
const stops = () => [...main.querySelectorAll("a.card[href], a.row, .row .head a, .more:not([hidden])")];

// The nearest stop in a direction, by where things are on screen, so that one rule serves every layout.
function move([dx, dy]) {
  const all = stops();
  if (!all.includes(document.activeElement)) return all.find((each) => each.getBoundingClientRect().top >= 0);
  const from = document.activeElement.getBoundingClientRect();
  let best = { cost: Infinity };
  for (const stop of all) {
    const to = stop.getBoundingClientRect();
    const [x, y] = [to.left - from.left, to.top - from.top];
    const [along, across] = [x * dx + y * dy, Math.abs(x * dy + y * dx)];
    const cost = dx ? along * 100 + across : along + across * 100;
    if (along > 4 && cost < best.cost) best = { cost, stop };
  }
  return best.stop;
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.target.matches("select")) return;
  const isTyping = event.target === controls.q;
  const isTask = address().view === "task";
  if (isTyping && (event.key === "ArrowDown" || event.key === "Enter")) (stops()[0] ?? main).focus();
  else if (isTyping && event.key === "Escape" && !controls.q.value) main.focus();
  else if (isTyping) return;
  else if (event.key === "/" && !filterBar.hidden) controls.q.focus();
  else if (event.key === "Escape" && isTask) location.hash = lastList;
  else if (event.key === "t") switchTheme();
  else if (/^[1-7]$/.test(event.key)) tabs[event.key - 1].click();
  else if (event.key in ARROWS && !isTask && stops().length) move(ARROWS[event.key])?.focus();
  else return;
  event.preventDefault();
});

const HINTS = { "/": "search", "1–7": "views", "← ↑ ↓ →": "move", Enter: "open", Esc: "back", t: "theme" };
document.getElementById("keys").append(
  ...Object.entries(HINTS).map(([key, name]) => h("span", h("kbd", key), say(`key.${name}`))),
);

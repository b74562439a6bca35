// The explorer in the browser. It knows no rule: it puts Python's scene in place, and reports clicks and keys.
// Words go in as text. The only markup is the board's SVG, which Python has escaped.

const KEYS = {
  ArrowLeft: { action: "step", value: -1 },
  ArrowUp: { action: "step", value: -1 },
  ArrowRight: { action: "step", value: 1 },
  ArrowDown: { action: "step", value: 1 },
  Home: { action: "go", value: 0 },
  End: { action: "go", value: Number.MAX_SAFE_INTEGER },
  Backspace: { action: "undo" },
  " ": { action: "best" },
  "?": { action: "losses" },
};

// The two "ignore" classes keep MathJax from reading a name's dollar signs as mathematics.
const SKELETON = `
<div class="diceyut tex2jax_ignore mathjax_ignore" tabindex="0" role="application" aria-label="Dice Yut explorer">
  <div class="dy-head">
    <div class="dy-roll" aria-hidden="true"></div>
    <div class="dy-words" role="status">
      <div class="dy-status"></div>
      <div class="dy-error"></div>
      <div class="dy-remarks"></div>
    </div>
    <div class="dy-waiting">Waiting for Python…</div>
  </div>
  <div class="dy-board"></div>
  <div class="dy-panel">
    <div class="dy-controls">
      <button data-action="best" title="Space">Best move</button>
      <button data-action="undo" title="Backspace">Undo</button>
      <button data-action="restart">Restart</button>
      <label title="?"><input type="checkbox" data-action="losses">Show losses</label>
    </div>
    <div class="dy-choices"></div>
    <div class="dy-moves" tabindex="-1"><table><thead></thead><tbody></tbody></table></div>
    <div class="dy-lines"></div>
  </div>
</div>`;

function make(tag, children = [], attributes = {}) {
  const node = document.createElement(tag);
  node.append(...children);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

/** Builds what never changes. The controls are never replaced or disabled, so they keep their place and the focus. */
function build(el, { backdrop, leastWidth, colours, columns }) {
  el.innerHTML = SKELETON;
  const root = el.firstElementChild;
  const board = root.querySelector(".dy-board");
  board.innerHTML = backdrop;
  const svg = board.firstElementChild;
  svg.insertAdjacentHTML("beforeend", '<g class="dy-overlay"></g>');
  root.style.setProperty("--least-width", `${leastWidth}px`);
  root.style.setProperty("--full-width", `${svg.getAttribute("width")}px`);
  for (const [piece, colour] of Object.entries(colours)) {
    root.querySelector(".dy-choices").append(make("button", [], { "data-piece": piece, style: `--piece: ${colour}` }));
  }
  const headings = columns.map((name) => make("th", [name === "piece" ? "" : name], { class: `dy-${name}-cell` }));
  root.querySelector("thead").append(make("tr", headings));
  return root;
}

function paint(root, scene, setting) {
  const find = (selector) => root.querySelector(selector);
  find(".dy-roll").textContent = scene.roll ?? "";
  find(".dy-status").textContent = scene.status;
  find(".dy-remarks").replaceChildren(...scene.remarks.map((words) => make("div", [words])));
  find("[data-action=best]").ariaDisabled = scene.roll === null;
  find("[data-action=undo]").ariaDisabled = find("[data-action=restart]").ariaDisabled = !scene.order;
  find("[data-action=losses]").checked = scene.showsLosses;
  scene.choices.forEach(({ words, worth, isLegal }, index) => {
    const button = Object.assign(find(".dy-choices").children[index], { title: words, ariaDisabled: !isLegal });
    button.replaceChildren(make("span", [words]), make("span", [worth]));
  });
  paintBoard(find(".dy-overlay"), scene.overlay);
  paintMoves(find(".dy-moves"), scene, setting);
  const lines = scene.lines.map(({ order, words, isListed }) =>
    make("button", [words], { "data-line": order, "aria-pressed": isListed }),
  );
  if (find(".dy-lines").matches(":focus-within")) root.focus({ preventScroll: true });
  find(".dy-lines").replaceChildren(...(lines.length ? ["Lines", ...lines] : []));
}

/** Each piece glides from where it was. */
function paintBoard(overlay, markup) {
  const tokens = () => [...overlay.querySelectorAll("[data-token]")];
  const before = tokens().map((token) => token.getBBox());
  overlay.innerHTML = markup;
  const duration = matchMedia("(prefers-reduced-motion)").matches ? 0 : 180;
  tokens().forEach((token, index) => {
    const [was, now] = [before[index], token.getBBox()];
    if (!was || (was.x === now.x && was.y === now.y)) return;
    reveal(token, overlay.closest(".dy-board"));
    token.animate({ translate: [`${was.x - now.x}px ${was.y - now.y}px`, "0 0"] }, { duration, easing: "ease-out" });
  });
}

function paintMoves(list, scene, { colours, columns }) {
  const turn = scene.order.length;
  const rows = scene.table.map((row, index) => {
    const cells = columns.map((name) => make("td", [row[name] ?? ""], { class: `dy-${name}-cell` }));
    const line = make("tr", cells, { "aria-current": index === turn });
    if (row.move) line.dataset.turn = index;
    if (row.piece) line.style.setProperty("--piece", colours[row.piece]);
    if (row.better) Object.assign(line, { className: "dy-slip", title: `${row.better} was better` });
    return line;
  });
  list.querySelector("tbody").replaceChildren(...rows);
  reveal(rows[turn], list);
}

/** Scrolls `pane` until `node` is a margin clear of its edges. `scrollIntoView` would scroll the notebook too. */
function reveal(node, pane, margin = 26) {
  const [inner, outer] = [node.getBoundingClientRect(), pane.getBoundingClientRect()];
  const excess = (near, far) =>
    Math.min(0, inner[near] - outer[near] - margin) || Math.max(0, inner[far] - outer[far] + margin);
  pane.scrollBy(excess("left", "right"), excess("top", "bottom"));
}

function requestOfClick(event, seen) {
  const control = event.target.closest("[data-piece], [data-action], [data-turn], [data-line]");
  const { piece, action, turn, line } = control?.dataset ?? {};
  // The second half of a double click would play a second turn.
  if (piece) return event.detail > 1 ? null : { action: "move", value: piece, seen };
  if (turn) return { action: "go", value: Number(turn) };
  if (line) return { action: "line", value: line };
  return action ? { action } : null;
}

/** Tab, Enter, Escape and chords stay with the page, and so does Space on a control. */
function isOurs(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  if (event.key === " ") return !event.composedPath()[0].matches("button, input");
  return event.key in KEYS || event.key.length === 1 || event.code.startsWith("Key");
}

function requestOfKey(event) {
  if (event.key in KEYS) return KEYS[event.key];
  // A Korean or Cyrillic layout types no Latin letter, so there the key's place decides.
  const typed = /^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "");
  return /^[a-z]$/i.test(typed) && !event.repeat ? { action: "move", value: typed.toUpperCase() } : null;
}

function render({ model, el }) {
  const setting = model.get("_setting");
  const root = build(el, setting);
  const ask = (request) => {
    root.ariaBusy = true;
    model.send(request);
  };
  root.addEventListener("click", (event) => {
    const request = requestOfClick(event, model.get("_scene").order);
    if (request) ask(request);
  });

  // Keys are caught at the window, before the notebook hears them: there A adds a cell, and D D deletes this one.
  const onKey = (event) => {
    if (!event.composedPath().includes(root) || !isOurs(event)) return;
    event.preventDefault();
    event.stopPropagation();
    const request = requestOfKey(event);
    if (request) ask(request);
  };
  window.addEventListener("keydown", onKey, true);

  const showScene = () => paint(root, model.get("_scene"), setting);
  const showReply = () => {
    root.ariaBusy = false;
    root.querySelector(".dy-error").textContent = model.get("_reply").error;
    root.querySelector("[data-action=losses]").checked = model.get("_scene").showsLosses;
  };
  model.on("change:_scene", showScene);
  model.on("change:_reply", showReply);
  showScene();
  // A long game opens at its last move, but the list can scroll only once it is on the page.
  const list = root.querySelector(".dy-moves");
  const watcher = new ResizeObserver(() => reveal(list.querySelector("[aria-current=true]"), list));
  watcher.observe(list);
  return () => {
    window.removeEventListener("keydown", onKey, true);
    watcher.disconnect();
    model.off("change:_scene", showScene);
    model.off("change:_reply", showReply);
  };
}

export default { render };

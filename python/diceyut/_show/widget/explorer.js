// The explorer in the browser. It has no game logic: it displays Python's scene, and reports clicks and keys.
// Strings are inserted as text. The only markup is the board's SVG, which Python has escaped.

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
  <div class="dy-board"></div>
  <div class="dy-side">
    <div class="dy-controls">
      <button data-action="best" title="Space">Best move</button>
      <button data-action="undo" title="Backspace">Undo</button>
      <button data-action="restart">Restart</button>
      <label title="?"><input type="checkbox" data-action="losses">Show losses</label>
    </div>
    <div class="dy-choices"></div>
  </div>
  <div class="dy-caption">
    <div class="dy-roll" aria-hidden="true"></div>
    <div class="dy-text">
      <div class="dy-coming"></div>
      <div role="status">
        <div class="dy-status"></div>
        <div class="dy-error"></div>
        <div class="dy-remarks"></div>
      </div>
    </div>
  </div>
  <div class="dy-record">
    <div class="dy-moves" tabindex="-1"><table><thead></thead><tbody></tbody></table></div>
    <div>Lines</div>
    <div class="dy-lines"></div>
  </div>
  <div class="dy-notice dy-waiting">Waiting for Python… If its kernel has stopped, run the cell again.</div>
  <div class="dy-notice dy-stopped" role="alert">The kernel has stopped.<br>Run the cell again to play.</div>
</div>`;

// The minimum width of the list of moves, with its margins. With less than this beside the board, it goes below.
const RECORD_WIDTH = 320;

const ANIMATION_MILLISECONDS = 180;
// The board scrolls until a piece that has moved is this far from its edges, which shows most of its square.
const TOKEN_MARGIN = 26;

function make(tag, children = [], attributes = {}) {
  const node = document.createElement(tag);
  node.append(...children);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

/** Builds the static DOM. The controls are never replaced or disabled, so they keep their place and the focus. */
function build(el, { backdrop, minScale, colours, columns }) {
  el.innerHTML = SKELETON;
  const root = el.firstElementChild;
  const board = root.querySelector(".dy-board");
  board.innerHTML = backdrop;
  const svg = board.firstElementChild;
  svg.insertAdjacentHTML("beforeend", '<g class="dy-overlay"></g>');
  const { width, height } = svg.viewBox.baseVal;
  root.style.setProperty("--min-width", `${minScale * width}px`);
  root.style.setProperty("--full-width", `${width}px`);
  root.style.setProperty("--aspect", width / height);
  for (const [piece, colour] of Object.entries(colours)) {
    root.querySelector(".dy-choices").append(make("button", [], { "data-piece": piece, style: `--piece: ${colour}` }));
  }
  const headings = columns.map((name) => make("th", [name === "piece" ? "" : name], { class: `dy-${name}-cell` }));
  root.querySelector("thead").append(make("tr", headings));
  return root;
}

function paint(root, scene, config) {
  const find = (selector) => root.querySelector(selector);
  find(".dy-roll").textContent = scene.roll ?? "";
  find(".dy-coming").textContent = scene.coming;
  find(".dy-coming").title = scene.coming;
  find(".dy-status").textContent = scene.status;
  find(".dy-remarks").replaceChildren(...scene.remarks.map((remark) => make("div", [remark])));
  find("[data-action=best]").ariaDisabled = scene.roll === null;
  find("[data-action=undo]").ariaDisabled = !scene.order;
  find("[data-action=restart]").ariaDisabled = !scene.order;
  find("[data-action=losses]").checked = scene.showsLosses;
  scene.choices.forEach((choice, index) => {
    const button = find(".dy-choices").children[index];
    labelButton(button, choice);
    button.ariaDisabled = !choice.isLegal;
  });
  paintBoard(find(".dy-overlay"), scene.overlay);
  paintMoves(find("tbody"), scene, config);
  paintLines(find(".dy-lines"), scene.lines);
  revealCurrent(root);
}

function labelButton(button, { label, suffix }) {
  button.title = label;
  button.replaceChildren(make("span", [label]), make("span", [suffix]));
}

/** Updates the buttons of the lines. Lines are never removed, so each keeps its button. */
function paintLines(list, lines) {
  lines.forEach((line, index) => {
    if (index === list.children.length) list.append(make("button"));
    const button = list.children[index];
    labelButton(button, line);
    button.dataset.line = line.order;
    button.ariaPressed = line.isCurrent;
  });
}

/** Replaces the overlay, and animates each piece from its previous position. */
function paintBoard(overlay, markup) {
  const tokens = () => [...overlay.querySelectorAll("[data-token]")];
  const before = tokens().map((token) => token.getBBox());
  overlay.innerHTML = markup;
  const duration = matchMedia("(prefers-reduced-motion)").matches ? 0 : ANIMATION_MILLISECONDS;
  tokens().forEach((token, index) => {
    const was = before[index];
    const now = token.getBBox();
    if (!was || (was.x === now.x && was.y === now.y)) return;
    reveal(token, overlay.closest(".dy-board"), TOKEN_MARGIN, TOKEN_MARGIN);
    token.animate({ translate: [`${was.x - now.x}px ${was.y - now.y}px`, "0 0"] }, { duration, easing: "ease-out" });
  });
}

function paintMoves(body, scene, { colours, columns }) {
  const turn = scene.order.length;
  const rows = scene.table.map((entry, index) => {
    const cells = columns.map((name) => make("td", [entry[name] ?? ""], { class: `dy-${name}-cell` }));
    const row = make("tr", cells, { "aria-current": index === turn });
    // Only the start and the turns that were played are clickable.
    if (entry.move) row.dataset.turn = index;
    if (entry.piece) row.style.setProperty("--piece", colours[entry.piece]);
    if (entry.better) {
      row.className = "dy-lost";
      row.title = `${entry.better} was better`;
    }
    return row;
  });
  body.replaceChildren(...rows);
}

/** Scrolls the current row and line into view by the least amount, so that a clicked one stays under the pointer. */
function revealCurrent(root) {
  const row = root.querySelector("tr[aria-current=true]");
  reveal(row, root.querySelector(".dy-moves"), root.querySelector("thead").offsetHeight, 0);
  const line = root.querySelector("[data-line][aria-pressed=true]");
  if (line) reveal(line, root.querySelector(".dy-lines"), 0, 0);
}

/** Scrolls `pane` until `node` is inside it by the given margins. `scrollIntoView` would scroll the notebook too. */
function reveal(node, pane, marginBefore, marginAfter) {
  const inner = node.getBoundingClientRect();
  const outer = pane.getBoundingClientRect();
  const excess = (near, far) => {
    const pastNearEdge = inner[near] - outer[near] - marginBefore;
    if (pastNearEdge < 0) return pastNearEdge;
    const pastFarEdge = inner[far] - outer[far] + marginAfter;
    return Math.max(0, pastFarEdge);
  };
  pane.scrollBy(excess("left", "right"), excess("top", "bottom"));
}

/** Keeps the caption from shrinking after a long message, which would shift the list below it. */
function keepHeight(caption) {
  caption.style.minHeight = `${caption.offsetHeight}px`;
}

/** Chooses the wide or narrow layout once the explorer is on the page, and again whenever its width changes. */
function followWidth(root, signal) {
  const minWidth = parseFloat(root.style.getPropertyValue("--min-width"));
  let width = 0;
  const watcher = new ResizeObserver(() => {
    if (root.offsetWidth !== width) root.querySelector(".dy-caption").style.minHeight = "";
    width = root.offsetWidth;
    root.classList.toggle("dy-narrow", width < minWidth + RECORD_WIDTH);
    revealCurrent(root);
  });
  watcher.observe(root);
  signal.addEventListener("abort", () => watcher.disconnect());
}

/** Calls `stop` when Jupyter reports that the kernel has stopped. Other front ends do not report it. */
function watchKernel(model, el, stop, signal) {
  // A widget that was restored from the notebook's saved state has no kernel.
  if (el.closest(".jupyter-widgets-disconnected")) stop();
  const kernel = model.widget_manager?.kernel;
  const onStatus = (_, status) => {
    if (["restarting", "autorestarting", "dead"].includes(status)) stop();
  };
  kernel?.statusChanged?.connect(onStatus);
  kernel?.disposed?.connect(stop);
  signal.addEventListener("abort", () => {
    kernel?.statusChanged?.disconnect(onStatus);
    kernel?.disposed?.disconnect(stop);
  });
}

/** Wraps `show` so that it waits while the pointer is down: a click is lost if its target is replaced meanwhile. */
function deferWhilePressed(root, show, signal) {
  let isPressed = false;
  let isDue = false;
  const showIfDue = () => {
    if (isPressed || !isDue) return;
    isDue = false;
    show();
  };
  const release = () => {
    isPressed = false;
    // The click itself comes after this event.
    setTimeout(showIfDue);
  };
  root.addEventListener("pointerdown", () => {
    isPressed = true;
  });
  for (const type of ["pointerup", "pointercancel", "contextmenu", "keydown"]) {
    window.addEventListener(type, release, { capture: true, signal });
  }
  return () => {
    isDue = true;
    showIfDue();
  };
}

function requestOfClick(event) {
  const control = event.target.closest("[data-piece], [data-action], [data-turn], [data-line]");
  if (!control) return null;
  const { piece, action, turn, line } = control.dataset;
  if (piece !== undefined) return { action: "move", value: piece };
  if (turn !== undefined) return { action: "go", value: Number(turn) };
  if (line !== undefined) return { action: "line", value: line };
  return { action };
}

/**
 * Whether the explorer handles this key. Tab, Escape and shortcuts are left to the page. So is Enter, except on the
 * checkbox, which Enter would not toggle by default.
 */
function isExplorerKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  if (event.key === "Enter") return !event.shiftKey && event.composedPath()[0].matches("input");
  return event.key in KEYS || event.key.length === 1 || event.code.startsWith("Key");
}

function requestOfKey(event) {
  if (event.key in KEYS) return KEYS[event.key];
  if (event.key === "Enter") return { action: "losses" };
  // A Korean or Cyrillic layout types no Latin letter, so the physical key is used instead.
  const isAscii = /^[ -~]$/.test(event.key);
  const typed = isAscii ? event.key : event.code.replace("Key", "");
  const isLetter = /^[a-z]$/i.test(typed);
  if (!isLetter || event.repeat) return null;
  return { action: "move", value: typed.toUpperCase() };
}

function render({ model, el }) {
  const config = model.get("_config");
  const root = build(el, config);
  const removal = new AbortController();
  const { signal } = removal;
  const isStopped = () => root.classList.contains("dy-dead");
  const send = (request) => {
    if (!request || isStopped()) return;
    root.ariaBusy = true;
    model.send(request);
  };
  root.addEventListener("click", (event) => send(requestOfClick(event)));

  // Keys are caught at the window, before they reach the notebook: there A adds a cell, and D D deletes this one.
  // Key releases are caught too, as releasing Space would press the control that has the focus.
  const onKey = (event) => {
    if (!event.composedPath().includes(root) || !isExplorerKey(event)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "keydown") send(requestOfKey(event));
  };
  window.addEventListener("keydown", onKey, { capture: true, signal });
  window.addEventListener("keyup", onKey, { capture: true, signal });

  const caption = root.querySelector(".dy-caption");
  const show = () => {
    keepHeight(caption);
    paint(root, model.get("_scene"), config);
  };
  const onScene = deferWhilePressed(root, show, signal);
  const onReply = () => {
    root.ariaBusy = false;
    keepHeight(caption);
    root.querySelector(".dy-error").textContent = model.get("_reply").error;
    root.querySelector("[data-action=losses]").checked = model.get("_scene").showsLosses;
  };
  const stop = () => {
    root.ariaBusy = false;
    root.classList.add("dy-dead");
  };
  show();
  model.on("change:_scene", onScene);
  model.on("change:_reply", onReply);
  followWidth(root, signal);
  watchKernel(model, el, stop, signal);
  return () => {
    removal.abort();
    model.off("change:_scene", onScene);
    model.off("change:_reply", onReply);
  };
}

export default { render };

// The part of a player that runs in the browser: its keys, clicks, drags, clock and full screen.

const TYPING = "input, textarea, [contenteditable]";
const HANDLE = "[role=slider], .ui-slider-handle";  // of a slider, in ipywidgets 8 and in 7
const DOUBLE_CLICK = 400;  // milliseconds

// In JupyterLab a cell's output is <coastguard-player> with a still picture in it, and no widget.
// While the kernel has the player, the element shows it live. After that, the still is what is left.
function stillsThatComeAlive() {
  if (!customElements.get("coastguard-player")) {
    customElements.define("coastguard-player", class extends HTMLElement {
      static live = new Map();  // for each player's id, a function that makes a view of it
      connectedCallback() { this.refresh(); }
      disconnectedCallback() { this.refresh(); }
      async refresh() {
        const makeView = this.isConnected && this.constructor.live.get(this.dataset.id);
        if (!makeView) return this.show((this.madeBy = null));
        if (this.madeBy === makeView) return;
        this.madeBy = makeView;
        const view = await makeView();
        this.madeBy === makeView ? this.show(view) : view.remove();
      }
      show(view) {
        const box = (view ?? this.view)?.pWidget;  // the name that every version has
        if (view) box.constructor.attach(box, this);
        else box?.clearFlag(box.constructor.Flag.IsAttached);  // or removing it off the page throws
        this.view?.remove();
        this.view = view;
        this.querySelector(":scope > img").style.display = view ? "none" : "";
      }
    });
  }
  return (id, makeView, isLive) => {
    const { live } = customElements.get("coastguard-player");
    if (isLive) live.set(id, makeView);
    else if (live.get(id) === makeView) live.delete(id);  // it may have a newer connection
    document.querySelectorAll(`coastguard-player[data-id="${id}"]`).forEach(each => each.refresh());
  };
}

function initialize({ model }) {
  const setLive = stillsThatComeAlive(), manager = model.widget_manager;
  const makeView = async () => manager.create_view(await manager.get_model(model.get("owner")));
  const announce = () => model.get("owner") && setLive(model.get("owner"), makeView, true);
  const retire = () => { clearTimeout(timer); setLive(model.get("owner"), makeView, false); };
  manager?.kernel?.disposed?.connect(retire);  // its notebook is closed, or its kernel shut down
  model.on("change:owner", announce);
  model.on("comm_live_update", async () => {  // the kernel has restarted, or has been found again
    const owner = await manager.get_model(model.get("owner")).catch(() => null);
    owner?.comm_live ? announce() : retire();
  });
  announce();

  // The next frame is asked for only once the last has come, so a slow kernel never falls behind.
  let timer, askedAt = 0;
  const wait = () => {
    clearTimeout(timer);
    if (!model.get("playing")) return;
    timer = setTimeout(() => {
      askedAt = performance.now();
      model.send({ type: "tick" });
    }, askedAt + model.get("milliseconds") - performance.now());
  };
  model.on("change:playing", wait);
  model.on("msg:custom", ({ type }) => type === "ticked" && wait());
  return retire;
}

function button(name, icon, action) {
  const element = document.createElement("button");
  element.className = "jupyter-widgets jupyter-button widget-button coastguard-button";
  element.title = element.ariaLabel = name;
  element.innerHTML = `<i class="fa fa-${icon}"></i>`;
  element.onclick = action;
  return element;
}

// ipywidgets gives a screen reader no name for a slider, or for a button with only an icon.
function nameControls(player) {
  for (const each of player.querySelectorAll("button:has(.fa)")) each.ariaLabel = each.title;
  for (const each of player.querySelectorAll("[role=slider]")) {
    each.ariaLabel = each.closest(".widget-slider").querySelector("label").textContent || "Frame";
  }
}

// A notebook takes plain keys as commands: "x" cuts the cell. So they stop at the player.
function listenForKeys(player, model, signal) {
  const isOwn = ({ target }) => target.closest?.(".coastguard-player") === player;
  const isForNotebook = ({ key, ctrlKey, metaKey, altKey, shiftKey }) =>
    ctrlKey || metaKey || altKey || (shiftKey && key === "Enter");
  // On the window, to come before Notebook 7, and before the frames' slider, whose End goes to
  // an old last frame.
  window.addEventListener("keydown", event => {
    if (!isOwn(event)) return;
    const { key, target } = event;
    player.toggleAttribute("data-lm-suppress-shortcuts", !isForNotebook(event));
    if (isForNotebook(event) || target.matches(TYPING)) return;
    if (key === "Escape" && !document.fullscreenElement) {
      return player.parentElement.closest("[tabindex]")?.focus({ preventScroll: true });
    }
    const isSetting = target.matches(HANDLE) && !target.closest(".coastguard-frames");
    if (!/^\d$/.test(key) && (isSetting || event.shiftKey)) return;
    if (!model.get("keys_used").includes(key)) return;
    event.preventDefault();
    event.stopPropagation();
    model.send({ type: "key", key });
  }, { signal, capture: true });
  player.addEventListener("keydown", event => {  // for the older notebooks
    if (!isForNotebook(event)) event.stopPropagation();
  }, { signal });
}

function listenForClicks(player, model, signal) {
  // By its second click, a button may mean something else: "Next question" has become "Reveal".
  player.addEventListener("click", event => {
    const isSecond = event.detail > 0 && event.detail % 2 === 0;
    if (isSecond && event.target.closest("button:not(.coastguard-repeats), .coastguard-picture")) {
      event.stopPropagation();
      player.focus({ preventScroll: true });
    }
  }, { signal, capture: true });
  player.addEventListener("click", event => {
    if (event.target.closest(`${TYPING}, select, pre`)) return;
    // A pointer's click, not a key's. The outermost player gets the focus, since it stays.
    if (event.detail) player.focus({ preventScroll: true });
    if (event.target.matches(".coastguard-picture") && event.target.parentElement === player) {
      model.send({ type: "click", ...placeIn(event.target, event) });
    }
  }, { signal });
}

// The kernel is told how much room there is, and draws a picture to suit it.
function reportRoom(player, model, signal) {
  const report = () => {
    if (!player.offsetWidth) return;  // it is not on the page just now
    const isFull = document.fullscreenElement === player;
    model.set("room", 10 * Math.floor(player.offsetWidth / 10));
    model.set("is_full_screen", isFull);
    model.save_changes();
  };
  const observer = new ResizeObserver(report);
  observer.observe(player);
  signal.addEventListener("abort", () => observer.disconnect());
}

const lastSizes = new WeakMap();  // a picture's size reads as 0 while its next frame loads

// In full screen the picture is centred in a larger element.
function placeIn(picture, { clientX, clientY }) {
  if (picture.naturalWidth) lastSizes.set(picture, [picture.naturalWidth, picture.naturalHeight]);
  const room = picture.getBoundingClientRect();
  const [w, h] = lastSizes.get(picture) ?? [room.width, room.height];
  const scale = Math.min(room.width / w, room.height / h);
  return {
    across: 0.5 + (clientX - room.x - room.width / 2) / (w * scale),
    down: 0.5 + (clientY - room.y - room.height / 2) / (h * scale),
  };
}

// Places are gathered while the kernel is busy, so a slow kernel never falls behind the pointer.
function listenForDrags(picture, model, signal) {
  let places = [], isWaiting = false, lastPress = null;
  const flush = () => {
    isWaiting = places.length > 0;
    if (isWaiting) model.send({ type: "drag", places: places.splice(0) });
  };
  const note = (event, isFirst) => {
    places.push({ ...placeIn(picture, event), isFirst });
    if (!isWaiting) flush();
  };
  picture.draggable = false;
  picture.style.cssText += "touch-action: none; cursor: crosshair; user-select: none";
  picture.addEventListener("pointerdown", event => {
    if (event.button !== 0) return;
    const isSecond = lastPress && event.timeStamp - lastPress.timeStamp < DOUBLE_CLICK
      && Math.hypot(event.x - lastPress.x, event.y - lastPress.y) < 5;
    lastPress = isSecond ? null : event;
    if (isSecond) return;  // it would erase what the first has painted
    picture.setPointerCapture(event.pointerId);
    note(event, true);
  }, { signal });
  picture.addEventListener("pointermove", event => {
    if (picture.hasPointerCapture(event.pointerId)) note(event, false);
  }, { signal });
  model.on("msg:custom", ({ type }) => type === "dragged" && flush());
}

function render({ model, el }) {
  const player = () => el.closest(".coastguard-player"), stop = new AbortController();
  const play = button("Play", "play", () => {
    model.set("playing", !model.get("playing"));
    model.save_changes();
  });
  const enlarge = button("Full screen", "expand", () =>
    document.fullscreenElement ? document.exitFullscreen() : player().requestFullscreen());
  const sentence = document.createElement("span");
  sentence.className = "coastguard-sentence";
  sentence.ariaLive = "polite";
  el.classList.add("coastguard-remote");
  el.append(enlarge, play, sentence);

  const update = () => {
    play.title = play.ariaLabel = model.get("playing") ? "Pause" : "Play";
    play.firstChild.className = `fa fa-${model.get("playing") ? "pause" : "play"}`;
    play.style.display = model.get("can_play") ? "" : "none";
    sentence.textContent = model.get("sentence");
    player()?.querySelector(".coastguard-picture")?.setAttribute("alt", model.get("sentence"));
  };
  for (const name of ["playing", "sentence", "can_play"]) model.on(`change:${name}`, update);
  update();
  // This is drawn before it is put inside its player.
  const settle = () => {
    if (stop.signal.aborted) return;
    if (!player()?.querySelector(".coastguard-picture")) return setTimeout(settle, 20);
    nameControls(player());
    Object.assign(player(), { tabIndex: 0, role: "group", ariaLabel: "Player. The arrow keys step" });
    for (const each of [listenForKeys, listenForClicks, reportRoom]) each(player(), model, stop.signal);
    if (model.get("can_drag")) {
      listenForDrags(player().querySelector(".coastguard-picture"), model, stop.signal);
    }
    update();
  };
  settle();
  return () => stop.abort();
}

export default { initialize, render };

// Added to JupyterLite's pages. It saves at every change, tells of a new edition, and opens a
// lesson at the exercise that the address names.
(async () => {
  const ROOT = new URL(".", document.currentScript.src);
  const EXERCISE = new URLSearchParams(location.search).get("exercise");
  const VERSION = 1; // of what we keep in a notebook's metadata
  const SAVE_AFTER = 300; // milliseconds

  // Ask the host each time, or the browser's cache could hide a new edition.
  const plainFetch = window.fetch.bind(window);
  window.fetch = (what, options) => plainFetch(what, { cache: "no-cache", ...options });

  const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const served = (path) => fetch(new URL(`files/${path.split("/").map(encodeURIComponent).join("/")}`, ROOT));

  while (!window.jupyterapp) await pause(20);
  const app = window.jupyterapp, contents = app.serviceManager.contents;
  await app.restored;

  const bar = make("aside", { id: "course-bar", ariaLabel: "Your work" });
  const state = make("span", { textContent: "Your work is kept in this browser only." });
  const download = make("button", { textContent: "Download", hidden: true });
  bar.append(make("a", { href: new URL("../index.html", ROOT), textContent: "Contents" }));
  bar.append(make("a", { href: new URL("tree/index.html", ROOT), textContent: "Your files" }));
  bar.append(state, download);
  document.body.append(bar);
  new ResizeObserver(() => {
    document.body.style.setProperty("--course-bar", `${bar.offsetHeight}px`);
    app.shell.update();
  }).observe(bar);

  function say(words) {
    const line = make("p", { textContent: words, role: "status" });
    bar.prepend(line);
    return line;
  }

  function keepSaved(context) {
    // Saves take turns, ours and Ctrl+S alike. Two at once would be taken for a change in another tab.
    const plainSave = context.save.bind(context);
    let timer = null, saving = Promise.resolve(), warning = null;
    context.save = () => (saving = saving.then(plainSave, plainSave));
    const save = async () => {
      clearTimeout(timer);
      timer = null;
      try {
        if (!context.isDisposed) await context.save();
        warning = warning?.remove();
      } catch {
        warning ??= say("Your latest changes are not saved. Download a copy before you leave.");
      }
    };
    context.model.contentChanged.connect(() => (timer ??= setTimeout(save, SAVE_AFTER)));
    document.addEventListener("visibilitychange", () => timer && save());
    addEventListener("beforeunload", (event) => {
      if (!timer) return;
      save();
      event.preventDefault();
    });
  }

  // From the page and not from storage, so that it works when saving has failed.
  function saveToDisk({ model, path }) {
    const href = URL.createObjectURL(new Blob([model.toString()]));
    make("a", { href, download: path.split("/").pop() }).click();
  }

  // The same after a notebook is run. Shift+Enter adds an empty cell, so those don't count.
  function fingerprint(notebook) {
    const text = JSON.stringify(notebook.cells.map((cell) => [cell.source].flat().join("")).filter(Boolean));
    let hash = 0n;
    for (const letter of text) hash = (hash * 1114117n + BigInt(letter.codePointAt(0))) % 2305843009213693951n;
    return hash.toString(16);
  }

  async function checkEdition(context) {
    const reply = await served(context.path).catch(() => null);
    const latest = reply?.ok && (await reply.json().catch(() => null));
    if (!latest) return; // the student's own notebook, or there is no network
    const { model } = context, edition = fingerprint(latest), mine = fingerprint(model.toJSON());
    const given = model.getMetadata("coastguard")?.edition;
    const stamp = { version: VERSION, edition };
    const renew = async () => {
      model.fromJSON({ ...latest, metadata: { ...latest.metadata, coastguard: stamp } });
      await context.save();
    };
    if (given === edition) return;
    if (mine === edition) return model.setMetadata("coastguard", stamp);
    if (mine === given) return renew();
    const line = say("This lesson has a new edition. This is the one with your changes. ");
    const button = make("button", { textContent: "Keep a copy of mine, and open the new one" });
    line.append(button);
    button.onclick = async () => {
      button.disabled = true;
      const copy = await freeName(context.path);
      await contents.save(copy, { type: "notebook", format: "json", content: model.toJSON() });
      await renew();
      const href = new URL(`notebooks/index.html?path=${encodeURIComponent(copy)}`, ROOT);
      line.replaceChildren("This is the new edition. Your work is in ", make("a", { href, textContent: copy, target: "_blank" }), ".");
    };
  }

  async function freeName(path) {
    for (let number = 1; ; number++) {
      const name = path.replace(/\.ipynb$/, `_mine${number > 1 ? `_${number}` : ""}.ipynb`);
      if (!(await contents.get(name).catch(() => null))) return name;
    }
  }

  // A module or a data file in the browser's storage is used in place of the site's.
  async function checkOtherFiles(folder = "") {
    const listing = await (await fetch(new URL(`api/contents/${folder}all.json`, ROOT))).json();
    for (const { path, type, last_modified } of listing.content) {
      if (type === "directory") await checkOtherFiles(`${path.split("/").map(encodeURIComponent).join("/")}/`);
      if (type !== "file" || (await contents.get(path)).last_modified === last_modified) continue;
      const mine = await contents.get(path, { content: true, format: "text" }).catch(() => null);
      if (mine?.content !== (await (await served(path)).text())) {
        say(`Your ${path} differs from the course's. To get the course's, rename yours in “Your files”.`);
      }
    }
  }

  // Runs the cells above the exercise, or else the first cell. One that fails does not stop the rest.
  async function start({ content: notebook, sessionContext }) {
    const code = notebook.widgets.filter((cell) => cell.model.type === "code");
    const asks = (cell) => [...cell.model.sharedModel.source.matchAll(/\bexercise\(\s*["'](\w+)["']/g)];
    const target = code.find((cell) => asks(cell).some((found) => found[1] === EXERCISE));
    const cells = code.slice(0, target ? code.indexOf(target) : 1);
    let following = Boolean(target);
    for (const kind of ["wheel", "pointerdown", "keydown"]) {
      addEventListener(kind, () => (following = false), { capture: true, once: true });
    }
    if (target) {
      notebook.activeCellIndex = notebook.widgets.indexOf(target);
      const follow = () => following && target.node.scrollIntoView({ block: "center" });
      const growth = new ResizeObserver(follow);
      notebook.widgets.forEach((cell) => growth.observe(cell.node));
    }
    const line = say("Python is starting. The first visit fetches about 30 MB.");
    const late = setTimeout(() => line.append(" This is slow: check your connection, and reload."), 90000);
    await sessionContext.session?.kernel?.info;
    clearTimeout(late);
    // All are sent at once, so that what the student runs meanwhile comes after them.
    const runs = cells.map((cell) => cell.constructor.execute(cell, sessionContext).catch(() => {}));
    for (const [done, run] of runs.entries()) {
      if (target) line.textContent = `Running the cells above the exercise: ${done + 1} of ${runs.length}. You can start to type.`;
      await run;
    }
    line.remove();
  }

  const known = new WeakSet();
  async function adopt() {
    const panel = app.shell.currentWidget, context = panel?.context;
    download.hidden = !context;
    download.onclick = () => saveToDisk(context);
    if (!context || known.has(context)) return;
    known.add(context);
    await context.ready;
    keepSaved(context);
    if (!context.model.cells) return;
    await panel.sessionContext.ready; // which reads the metadata that a new edition replaces
    await checkEdition(context);
    await panel.revealed;
    await start(panel);
    document.body.dataset.started = context.path;
  }

  if (!navigator.serviceWorker) {
    say("Python can't read or write your files here, so finished exercises are not noted. It needs an https address, and a window that is not private.");
  }
  addEventListener("keydown", () => navigator.storage?.persist(), { once: true });
  app.shell.currentChanged.connect(adopt);
  adopt();
  checkOtherFiles();
})();

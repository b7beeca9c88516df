// Steps through each run that replay.py stored in this page.
const VERSION = 2;
const LEAST_WIDE_ROOM = 756;  // as in scene.py

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), letter => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const run = await new Response(stream).json();
  if (run.version !== VERSION) throw new Error(`its data is of version ${run.version}`);
  return run;
}

// Most marks stay from one frame to the next, and those that are left in place cost no layout.
function draw(svg, frame, marks) {
  if (svg.getAttribute("viewBox") !== frame.view) svg.setAttribute("viewBox", frame.view);
  const wanted = new Set(frame.marks);
  for (const element of [...svg.children]) if (!wanted.has(element.mark)) element.remove();
  frame.marks.forEach((mark, place) => {
    const next = svg.children[place] ?? null;
    if (next?.mark === mark) return;
    svg.insertAdjacentHTML("beforeend", marks[mark]);
    svg.lastChild.mark = mark;
    svg.insertBefore(svg.lastChild, next);
  });
  while (svg.children.length > frame.marks.length) svg.lastChild.remove();
}

async function start(player) {
  const part = selector => player.querySelector(selector);
  const run = await unpack(player.dataset.run);
  const slider = part("input"), picture = part(".picture"), play = part(".play");
  let frames = run.frames, layout, last, shown = slider.valueAsNumber, timer = null;

  function fit() {
    const wanted = player.clientWidth < LEAST_WIDE_ROOM ? "narrow" : "wide";
    if (wanted === layout) return;
    layout = wanted;
    const earlier = run.frames.slice(0, run.frames.indexOf(frames[shown]));
    frames = run.frames.filter(frame => frame[layout]);
    slider.max = last = frames.length - 1;
    player.classList.toggle("narrow", layout === "narrow");
    part(".controls").hidden = !last;
    part(".fewer").hidden = frames.length === run.frames.length;
    show(earlier.filter(frame => frame[layout]).length);
  }

  function show(number) {
    slider.value = shown = Math.max(0, Math.min(number, last));
    if (shown === last) pause();
    const frame = frames[shown];
    draw(part("svg"), frame[layout], run.marks);
    picture.setAttribute("aria-label", frame.sentence);
    slider.setAttribute("aria-valuetext", frame.counter);
    part(".sentence").textContent = frame.sentence;
    part(".counter").textContent = frame.counter;
    part(".error").textContent = frame.error;
    part(".error").hidden = !frame.error;
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = "▶ Play";
  }

  function go(number) {
    pause();
    show(number);
  }

  play.onclick = () => {
    if (timer) return pause();
    if (shown === last) show(0);
    timer = setInterval(() => show(shown + run.stride), run.milliseconds);
    play.textContent = "Pause";
  };
  part(".back").onclick = () => go(shown - 1);
  part(".forward").onclick = () => go(shown + 1);
  slider.oninput = () => go(slider.valueAsNumber);
  (player.closest(".alone") ? document : player).addEventListener("keydown", event => {
    const number = {ArrowLeft: shown - 1, ArrowRight: shown + 1, Home: 0, End: last}[event.key];
    if (number === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();  // or a focused slider would take a second step
    go(number);
  });

  part(".why").hidden = true;
  fit();
  // Not at once: a change of height inside the observer is reported as an error.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(player);
}

for (const player of document.querySelectorAll(".replay")) {
  start(player).catch(error => {
    player.querySelector(".why").textContent = `This run can't be played here: ${error.message}.`;
  });
}

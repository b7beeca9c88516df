// Steps through each run that replay.py stored in this page.
const VERSION = 1;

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
  const last = run.frames.length - 1;
  let shown = slider.valueAsNumber, timer = null;

  function show(number) {
    slider.value = shown = Math.max(0, Math.min(number, last));
    if (shown === last) pause();
    const frame = run.frames[shown];
    draw(part("svg"), frame, run.marks);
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
  part(".zoom").onclick = () => {
    part(".zoom").setAttribute("aria-pressed", picture.classList.toggle("zoomed"));
  };
  (player.closest(".alone") ? document : player).addEventListener("keydown", event => {
    const number = {ArrowLeft: shown - 1, ArrowRight: shown + 1, Home: 0, End: last}[event.key];
    if (number === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target.matches(".zoomed")) return;  // there the arrows scroll
    event.preventDefault();  // or a focused slider would take a second step
    go(number);
  });

  for (const control of player.querySelectorAll(".controls > :not(.zoom)")) control.hidden = !last;
  part(".controls").hidden = false;
  part(".why").hidden = true;
  show(shown);
}

for (const player of document.querySelectorAll(".replay")) {
  start(player).catch(error => {
    player.querySelector(".why").textContent = `This run can't be played here: ${error.message}.`;
  });
}

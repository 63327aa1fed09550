// Asks the preview how the build stands, and reloads when there is a new one.
const panel = document.querySelector("#preview");
const [message, line] = panel.children;
const video = document.querySelector("video");

function show(text, problem = false, source = "") {
  if (message.textContent !== text) message.textContent = text;
  if (line.textContent !== source) line.textContent = source;
  panel.classList.toggle("problem", problem);
}

function reload(edited) {
  const seconds = edited ?? video?.currentTime;
  sessionStorage.playing = video?.paused === false;
  history.replaceState(null, "", seconds ? `#t=${seconds.toFixed(3)}` : location.pathname);
  location.reload();
}

async function poll() {
  try {
    const status = await (await fetch("status")).json();
    if (status.build && status.build !== panel.dataset.build) return reload(status.edited);
    if (status.busy) show("Building…");
    else if (status.problem) show(status.problem, true, status.line);
    else show(status.warnings.join("\n"));
  } catch {
    show("The preview has stopped.");
  }
  setTimeout(poll, 100);
}

if (sessionStorage.playing === "true") video?.play().catch(() => {}); // the browser may refuse
sessionStorage.removeItem("playing");
poll();

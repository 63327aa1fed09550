// The video's tracks, and the links that follow it and seek in it.
const video = document.querySelector("video");
const transcript = document.querySelector("#transcript");
const sentences = [...transcript.querySelectorAll("a")];
const chapters = [...document.querySelectorAll("#chapters a")];
const EARLY = 0.1; // seconds, to keep step with the captions

const secondsOf = ({ hash }) => Number(hash.match(/^#t=([\d.]+)$/)?.[1]);

// A page opened from disk may not fetch a track file, but it may read its own blobs.
for (const track of video.querySelectorAll("track")) {
  track.src = URL.createObjectURL(new Blob([track.dataset.cues], { type: "text/vtt" }));
  track.track.mode = track.default ? "showing" : "hidden";
}

// Marks the link that is playing, and returns it if that is news.
function mark(links) {
  const current = links.findLast((link) => secondsOf(link) <= video.currentTime + EARLY);
  const previous = links.find((link) => link.hasAttribute("aria-current"));
  if (current === previous) return;
  previous?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "true");
  return current;
}

video.addEventListener("timeupdate", () => {
  mark(chapters);
  const sentence = mark(sentences);
  const beingRead = matchMedia("(hover)").matches && transcript.matches(":hover");
  if (sentence && !beingRead && !transcript.querySelector(":focus-visible")) {
    transcript.scrollTo({ top: sentence.offsetTop - transcript.clientHeight / 3 });
  }
});

for (const link of [...sentences, ...chapters]) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    video.currentTime = secondsOf(link);
    video.play().catch(() => {}); // paused again before it could start
    if (event.detail) video.scrollIntoView({ block: "nearest" }); // a keyboard keeps its place
  });
}

function seekToAddress() {
  if (secondsOf(location) >= 0) video.currentTime = secondsOf(location);
}
addEventListener("hashchange", seekToAddress);
if (video.readyState) seekToAddress();
else video.addEventListener("loadedmetadata", seekToAddress);

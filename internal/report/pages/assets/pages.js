// Texts from runs are only ever set as text, never as markup.
"use strict";

const byId = (id) => document.getElementById(id);
const fragment = () => new URLSearchParams(location.hash.slice(1));
const setFragment = (pairs) => history.replaceState(null, "", `#${new URLSearchParams(pairs)}`);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// The filters live in the address, so that any view can be shared.
function listRows() {
  const { queries, series, rows } = JSON.parse(byId("data").textContent);
  const all = rows.map(([q, s, status, cause, answer, anchor, repeat]) => ({
    query: queries[q], who: series[s], status, cause, answer, anchor, repeat,
    family: queries[q].family, kind: queries[q].kind, method: series[s].Full, run: series[s].Arm,
  }));
  const controls = [...byId("filters").querySelectorAll("[name]")];
  const body = byId("rows").tBodies[0];
  let matches = [];

  const mark = (shown, className, text) => (shown ? [" ", element("span", className, text)] : []);
  function line({ query, who, status, cause, answer, anchor, repeat }) {
    const link = element("a", "", query.text);
    link.href = `${query.href}#${anchor}`;
    link.title = query.id;
    return element("tr", "", ...[
      [link, ...mark(query.flags, "tag flag", `flagged: ${query.flags}`)],
      [`${query.family} `, element("span", "arm", query.kind)],
      [element("span", "method", who.Method), ...mark(who.Privileged, "tag privileged", "privileged"), ...mark(who.Arm, "arm", who.Arm),
        ...mark(who.Simulated, "tag simulated", "simulated"), ...mark(repeat, "arm", `repeat ${repeat}`)],
      [element("span", `status ${status}`, status)],
      [cause],
      [answer],
    ].map((cell) => element("td", "", ...cell)));
  }
  function showMore() {
    body.append(...matches.slice(body.rows.length, body.rows.length + 100).map(line));
    byId("more").hidden = body.rows.length === matches.length;
  }
  function show() {
    const wanted = fragment();
    for (const control of controls) control.value = wanted.get(control.name) ?? "";
    const text = (wanted.get("text") ?? "").toLowerCase();
    const tests = ["run", "family", "method", "kind", "status", "cause"].filter((name) => wanted.get(name));
    matches = all.filter((row) => tests.every((name) => row[name] === wanted.get(name)) &&
      (!text || `${row.query.id} ${row.query.text} ${row.answer}`.toLowerCase().includes(text)));
    byId("tally").value = `${matches.length} of ${all.length} rows`;
    body.replaceChildren();
    showMore();
  }
  byId("filters").addEventListener("input", () => {
    setFragment(controls.filter((control) => control.value).map((control) => [control.name, control.value]));
    show();
  });
  byId("more").addEventListener("click", showMore);
  addEventListener("hashchange", show);
  show();
}

function scrub() {
  const reel = JSON.parse(byId("reel").textContent);
  const [slider, camera, timeline] = ["scrubber", "camera", "timeline"].map(byId);
  const robot = document.querySelector(".plan > circle");
  const seconds = Number(timeline.dataset.seconds);

  function show() {
    const shot = reel[slider.value];
    const clock = `${Math.floor(shot.t / 60)}:${String(Math.floor(shot.t % 60)).padStart(2, "0")}`;
    byId("frame").src = shot.src[camera.selectedIndex];
    byId("moment").value = `${clock} · frame ${shot.frame}`;
    slider.setAttribute("aria-valuetext", clock);
    for (const cursor of timeline.querySelectorAll(".cursor")) {
      for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${(100 * shot.t) / seconds}%`);
    }
    if (robot && shot.robot) {
      robot.setAttribute("cx", shot.robot[0]);
      robot.setAttribute("cy", shot.robot[1]);
    }
  }
  // The first frame from that moment on is the one that shows what came of it.
  function seek() {
    const from = reel.findIndex((shot) => shot.t >= Number(fragment().get("t")) - 0.05);
    slider.value = from < 0 ? reel.length - 1 : from;
    show();
  }
  slider.addEventListener("input", show);
  slider.addEventListener("change", () => setFragment({ t: reel[slider.value].t }));
  camera.addEventListener("change", show);
  timeline.addEventListener("click", (event) => {
    const lane = event.target.closest("td")?.getBoundingClientRect();
    if (!lane) return;
    setFragment({ t: (((event.clientX - lane.left) / lane.width) * seconds).toFixed(1) });
    seek();
  });
  addEventListener("hashchange", () => {
    seek();
    byId("frame").scrollIntoView({ block: "nearest" });
  });
  seek();
}

// A page that sums up a run is renewed in place, unless it is in use. Any other offers to reload.
async function follow(page) {
  try {
    const version = await (await fetch(`${page.root}version.txt`)).text();
    const inUse = document.querySelector("main details[open], main :focus");
    if (version !== page.version && document.querySelector("[data-follows]") && !inUse) {
      const fresh = new DOMParser().parseFromString(await (await fetch(location.pathname)).text(), "text/html");
      byId("main").replaceWith(fresh.getElementById("main"));
      page.version = fresh.documentElement.dataset.version;
    }
    byId("newer").hidden = Number(version) <= Number(page.version);
    setTimeout(follow, 2000, page);
  } catch {
    // The viewer has stopped; the page stays as it is.
  }
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  const target = document.querySelector({ j: "[rel=next]", k: "[rel=prev]", "/": "[name=text]" }[event.key] ?? ":not(*)");
  if (!target) return;
  event.preventDefault();
  if (target.href) target.click();
  else target.focus();
});

if (byId("rows")) listRows();
if (byId("reel")) scrub();
if (byId("newer")) {
  byId("newer").addEventListener("click", (event) => {
    event.preventDefault();
    location.reload();
  });
  setTimeout(follow, 1000, document.documentElement.dataset);
}

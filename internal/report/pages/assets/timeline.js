// The moment, the camera and the stretch in view live in the address. Times are seconds recorded.
"use strict";

(function scrub() {
  const { seconds, days = [], cameras, folders, stops = [], events, moves = [] } = JSON.parse(byId("reel").textContent);
  const [slider, camera, timeline] = ["scrubber", "camera", "timeline"].map(byId);
  const weekdays = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
  const lanes = { robot: "robot", person: "people", other: "out of view", speech: "speech", query: "queries" };
  const [day, shortest, mostArrows] = [86400, 10, 150];
  const dayEnd = (i) => days[i + 1]?.[0] ?? seconds;
  let now = 0;
  let [from, to] = [0, seconds];

  const two = (n) => String(Math.floor(n)).padStart(2, "0");
  const onClock = (t) => days.filter(([first]) => first <= t).map(([first, start]) => start + t - first).at(-1) ?? t;
  function clock(time) {
    const t = onClock(time);
    const rest = `${two((t / 60) % 60)}:${two(t % 60)}`;
    if (!days.length) return t < 3600 ? rest.replace(/^0/, "") : `${Math.floor(t / 3600)}:${rest}`;
    const date = Math.floor(t / day);
    return `${date < 7 ? "" : `week ${Math.floor(date / 7) + 1} `}${weekdays[date % 7]} ${two((t % day) / 3600)}:${rest}`;
  }

  // Reads 95, 1:35, 1:02:35 or Tue 18:05. It gives NaN for anything else, and for a time that was not recorded.
  function parseTime(text) {
    const [, week = 1, weekday, digits = "x"] = /^(?:(?:week (\d+) )?([a-z]{3})[a-z]* )?([\d.:]+)s?$/i.exec(text.trim()) ?? [];
    const parts = digits.split(":").map(Number);
    const t = (weekday ? [...parts, 0, 0].slice(0, 3) : parts).reduce((sum, part) => 60 * sum + part);
    if (!weekday) return t <= seconds ? t : NaN;
    const date = weekdays.findIndex((name) => name.toLowerCase() === weekday.toLowerCase());
    const wanted = date < 0 ? NaN : (7 * (week - 1) + date) * day + t;
    return days.map(([first, start]) => first + wanted - start).find((time, i) => days[i][0] <= time && time <= dayEnd(i)) ?? NaN;
  }

  function shape(tag, attributes, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }
  const share = (t) => (100 * (t - from)) / (to - from);
  const inView = (t) => from <= t && t <= to;
  function band(start, end, className, text) {
    const [left, right] = [Math.max(0, share(start)), Math.min(100, share(end))];
    if (right <= left) return [];
    return shape("svg", { x: `${left}%`, width: `${right - left}%` }, shape("title", {}, text), shape("rect", { class: className, width: "100%", height: "100%" }),
      ...(right - left > 5.5 ? [shape("text", { x: 4, y: 14 }, text)] : []));
  }
  function lane(title, ...shapes) {
    const picture = shape("svg", {}, ...shapes, shape("line", { class: "cursor", y2: "100%" }));
    return Object.assign(element("tr", "", Object.assign(element("th", "", title), { scope: "row" }), element("td", "", picture)), { id: `lane-${title}` });
  }
  // Ticks are at round times of the clock, which starts anew with each day; or, with many days in view, at their starts.
  function ticks() {
    const room = Math.max(2, timeline.clientWidth / 130);
    const step = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 21600, day].find((step) => (to - from) / step <= room) ?? day;
    const byDay = days.filter(([first]) => inView(first)).length > room / 3;
    const times = [];
    for (const [i, [first, start]] of (days.length ? days : [[0, 0]]).entries()) {
      for (let t = byDay ? first : first + ((step - (start % step)) % step); t < Math.min(dayEnd(i), to); t += byDay ? day : step) {
        if (t >= from && share(t) < 100 - 70 / room && share(t) - share(times.at(-1) ?? -Infinity) > 70 / room) times.push(t);
      }
    }
    const label = (t) => (days.length && step >= 60 ? clock(t).slice(0, -3) : clock(t));
    return times.flatMap((t) => [shape("line", { class: "tick", x1: `${share(t)}%`, x2: `${share(t)}%`, y2: 14 }), shape("text", { class: "tick", x: `${share(t)}%`, dx: 3, y: 14 }, label(t))]);
  }

  function showStretch() {
    const shown = events.filter(({ t }) => inView(t));
    const entries = events.filter(({ kind }) => kind === "room");
    const rows = [];
    if (days.length > 1) rows.push(lane("day", ...days.flatMap(([first], i) => band(first, dayEnd(i), "day", clock(first).slice(0, -9)))));
    if (entries.length) rows.push(lane("room", ...entries.flatMap(({ t, room }, i) => band(t, entries[i + 1]?.t ?? seconds, `room ${room}`, room))));
    const dot = ({ t, kind, text }) => shape("circle", { class: kind, cx: `${share(t)}%`, cy: "50%", r: shown.length > 600 ? 1.5 : 4 }, shape("title", {}, `${clock(t)} ${text}`));
    for (const [kind, title] of Object.entries(lanes)) {
      if (events.some((event) => event.kind === kind)) rows.push(lane(title, ...shown.filter((event) => event.kind === kind).map(dot)));
    }
    timeline.tBodies[0].replaceChildren(...rows, lane("", ...ticks()));
    byId("stretch").value = `${clock(from)} to ${clock(Math.min(to, seconds - 0.01))}`;
    byId("events")?.replaceChildren(...shown.map(({ t, kind, text }) =>
      element("li", "", Object.assign(element("a", "", element("time", "", clock(t))), { href: `#${address(t)}` }), " ", element("i", kind), text)));
    const crowded = moves.filter(inView).length > mostArrows;
    document.querySelectorAll(".plan > g").forEach((arrow, i) => arrow.classList.toggle("out", crowded || !inView(moves[i])));
    if (moves.length) byId("crowded").hidden = !crowded;
  }

  function showMoment() {
    for (const cursor of timeline.querySelectorAll(".cursor")) {
      for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${share(now)}%`);
      cursor.setAttribute("visibility", inView(now) ? "visible" : "hidden");
    }
    if (!slider) return;
    // The first frame from that moment on is the one that shows what came of it.
    const next = stops.findIndex(([t]) => t >= now - 0.02);
    slider.value = next < 0 ? stops.length - 1 : next;
    const [t, frame, x, y] = stops[slider.value];
    byId("frame").src = `${folders[camera.selectedIndex]}${String(frame).padStart(6, "0")}.jpg`;
    byId("moment").value = `${clock(t)} · frame ${frame}${Math.abs(t - now) > 10 ? `, as none is here of ${clock(now)}` : ""}`;
    slider.setAttribute("aria-valuetext", clock(t));
    if (x !== undefined) document.querySelector(".plan > circle")?.setAttribute("cx", x);
    if (y !== undefined) document.querySelector(".plan > circle")?.setAttribute("cy", y);
  }

  function address(t) {
    const pairs = new URLSearchParams({ t });
    if (camera?.selectedIndex > 0) pairs.set("camera", camera.value);
    if (to - from < seconds) for (const [name, end] of Object.entries({ from, to })) pairs.set(name, end.toFixed(1));
    return pairs;
  }
  function setStretch(middle, length) {
    const kept = Math.min(seconds, Math.max(shortest, length));
    from = Math.min(Math.max(0, middle - kept / 2), seconds - kept);
    to = from + kept;
    showStretch();
  }
  function go(t, length) {
    now = t;
    if (length || !inView(now)) setStretch(now, length ?? to - from);
    showMoment();
  }
  function readAddress() {
    const wanted = fragment();
    const [t, start, end] = [["t", 0], ["from", 0], ["to", seconds]].map(([name, usual]) => (wanted.has(name) ? parseTime(wanted.get(name)) : usual));
    const view = cameras.indexOf(wanted.get("camera") ?? cameras[0]);
    tell("problem", Number.isNaN(t) ? `This recording has no time “${wanted.get("t")}”.` : view < 0 ? `These pages have no camera “${wanted.get("camera")}”.` : "");
    if (camera) camera.selectedIndex = Math.max(0, view);
    if (start < end) setStretch((start + end) / 2, end - start);
    else setStretch(0, seconds);
    go(t || 0);
  }

  const on = (target, type, act) => target?.addEventListener(type, (event) => {
    act(event);
    setFragment(address(now));
  });
  slider?.addEventListener("input", () => go(stops[slider.value][0]));
  on(slider, "change", () => {});
  on(camera, "change", () => go(now, to - from));
  on(byId("zoom-in"), "click", () => go(now, (to - from) / 4));
  on(byId("zoom-out"), "click", () => go(now, (to - from) * 4));
  on(byId("zoom-all"), "click", () => go(now, seconds));
  // A click on a day shows that day, and a double click anywhere zooms in.
  on(timeline, "click", ({ target, clientX, detail }) => {
    const cell = target.closest("td")?.getBoundingClientRect();
    if (!cell) return;
    const t = Number((from + ((clientX - cell.left) / cell.width) * (to - from)).toFixed(1));
    const i = days.findLastIndex(([first]) => first <= t);
    if (target.closest("#lane-day")) setStretch((days[i][0] + dayEnd(i)) / 2, dayEnd(i) - days[i][0]);
    go(t, detail === 2 ? (to - from) / 4 : undefined);
  });
  addEventListener("hashchange", () => {
    readAddress();
    byId("frame")?.scrollIntoView({ block: "nearest" });
  });
  readAddress();
})();

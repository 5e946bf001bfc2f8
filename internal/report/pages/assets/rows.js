// The filters live in the address, so that any view can be shared.
"use strict";

(function listRows() {
  const { queries, series, rows } = JSON.parse(byId("data").textContent);
  const all = rows.map(([q, s, status, cause, answer, repeat, pairing]) => ({ query: queries[q], who: series[s], status, cause, answer, repeat, pairing }));
  const byQuery = Map.groupBy(all, (row) => row.query);
  const controls = [...byId("filters").querySelectorAll("[name]")];
  const body = byId("rows").tBodies[0];
  const pending = "pending" in byId("rows").dataset;
  const step = 100;
  let matches = [];

  const filters = {
    run: (row, name) => row.who.Runs.includes(name),
    family: (row, name) => row.query.family === name,
    method: (row, name) => row.who.Full === name,
    kind: (row, name) => row.query.kind === name,
    status: (row, name) => row.status === name,
    cause: (row, name) => row.cause === name,
    text: (row, text) => `${row.query.id} ${row.query.text} ${row.answer}`.toLowerCase().includes(text.toLowerCase()),
  };

  // A query has flipped if both sides finished it, by one truth, with other means over their repeats.
  function flip({ query, who }, against) {
    const sides = [who.Key, against].map((key) => byQuery.get(query).filter((row) => row.who.Key === key).map((row) => row.pairing));
    if (sides.some((side) => !side.length || side.includes(null)) || sides[0][0][0] !== sides[1][0][0]) return "";
    const [own, base] = sides.map((side) => side.reduce((sum, [, score]) => sum + score, 0) / side.length);
    return { 1: "gained", "-1": "lost" }[Math.sign(own - base)];
  }

  const address = ({ query, who, repeat }) => new URL(`${query.href}#row=${who.Anchors[repeat]}`, location.href).href;
  const mark = (shown, className, text) => (shown ? [" ", element("span", className, text)] : []);
  function line(row) {
    const { query, who, status, cause, answer, repeat } = row;
    const link = Object.assign(element("a", "", query.text), { href: address(row), title: query.id });
    return element("tr", "", ...[
      [link, ...mark(query.flags, "tag flag", `flagged: ${query.flags}`)],
      [`${query.family} `, element("span", "arm", query.kind)],
      [element("span", "method", who.Method), ...mark(who.Privileged, "tag privileged", who.Exempt ? "exempt" : "privileged"), ...mark(who.Arm, "arm", who.Arm),
        ...mark(who.Simulated, "tag simulated", "simulated"), ...mark(repeat, "arm", `repeat ${repeat}`)],
      [element("span", `status ${status}`, status)],
      [cause],
      [answer],
    ].map((cell) => element("td", "", ...cell)));
  }
  function showUpTo(count) {
    body.append(...matches.slice(body.rows.length, count).map(line));
    byId("more").hidden = body.rows.length === matches.length;
  }

  // Says why a list is short, where the controls cannot.
  function remark(wanted, tests) {
    if (pending && wanted.get("cause")) return "The causes are being worked out. This page will follow.";
    const unknown = tests.find((name) => name !== "text" && !all.some((row) => filters[name](row, wanted.get(name))));
    if (unknown) return `No row has the ${unknown} “${wanted.get(unknown)}”.`;
    return wanted.get("flip") ? `Only the queries ${wanted.get("flip")} against ${wanted.get("against")}.` : "";
  }
  function show() {
    const wanted = fragment();
    for (const control of controls) control.value = wanted.get(control.name) ?? "";
    const tests = Object.keys(filters).filter((name) => wanted.get(name));
    matches = all.filter((row) => tests.every((name) => filters[name](row, wanted.get(name))) &&
      (!wanted.get("flip") || flip(row, wanted.get("against")) === wanted.get("flip")));
    byId("tally").value = pending && wanted.get("cause") ? "" : `${matches.length} of ${all.length} rows`;
    tell("problem", remark(wanted, tests));
    byId("problem").append(" ", Object.assign(element("a", "", "Show all rows"), { href: "#" }));
    body.replaceChildren();
    showUpTo(history.state?.shown ?? step);
  }

  byId("filters").addEventListener("input", ({ target }) => {
    const wanted = fragment();
    wanted.set(target.name, target.value);
    setFragment([...wanted].filter(([, value]) => value));
    show();
  });
  byId("more").addEventListener("click", () => showUpTo(body.rows.length + step));
  body.addEventListener("click", () => {
    history.replaceState({ shown: body.rows.length, scrolled: scrollY }, "");
    const links = [...Map.groupBy(matches, (row) => row.query).values()].map(([first]) => address(first));
    sessionStorage.setItem("trail", JSON.stringify({ rows: location.href, links }));
  });
  addEventListener("hashchange", show);
  show();
  if (history.state) scrollTo(0, history.state.scrolled);
})();

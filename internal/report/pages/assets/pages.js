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

// Shows a notice, or hides it if there is no text.
function tell(id, text) {
  Object.assign(byId(id), { textContent: text, hidden: !text });
}

// A query that was reached from Rows marks its row, and Next and Previous keep to that list.
function followTrail() {
  const row = fragment().get("row");
  for (const line of document.querySelectorAll("[data-row]")) line.classList.toggle("chosen", line.dataset.row === row);
  const { rows, links } = JSON.parse(sessionStorage.getItem("trail") ?? "{}");
  const at = links?.findIndex((link) => link.split("#")[0] === location.href.split("#")[0]) ?? -1;
  if (!row || at < 0) return;
  Object.assign(byId("trail"), { href: rows, textContent: `${at + 1} of ${links.length} queries in Rows`, hidden: false });
  for (const [rel, link] of [["prev", links[at - 1]], ["next", links[at + 1]]]) {
    Object.assign(document.querySelector(`[rel=${rel}]`), { href: link ?? "", hidden: !link });
  }
}

// A page that sums up a run is renewed in place, unless it is in use. Any other offers to reload.
async function follow(page) {
  const get = async (path) => {
    const response = await fetch(path, { signal: AbortSignal.timeout(30000) });
    if (!response.ok) throw new Error(response.statusText);
    return response.text();
  };
  try {
    const [version, ...warning] = (await get(`${page.root}version.txt`)).split("\n");
    const inUse = document.querySelector("main details[open], main :focus");
    if (version !== page.version && document.querySelector("[data-pending]") && fragment().has("cause")) location.reload();
    if (version !== page.version && document.querySelector("[data-follows]") && !inUse) {
      const fresh = new DOMParser().parseFromString(await get(location.pathname), "text/html");
      byId("main").replaceWith(fresh.getElementById("main"));
      page.version = fresh.documentElement.dataset.version;
    }
    byId("newer").hidden = Number(version) <= Number(page.version);
    tell("stale", warning.join(" "));
  } catch {
    tell("stale", "The viewer does not answer for this page, which may be out of date.");
  }
  setTimeout(follow, 2000, page);
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  const target = document.querySelector({ j: "[rel=next]", k: "[rel=prev]", "/": "[name=text]" }[event.key] ?? ":not(*)");
  if (!target || target.hidden) return;
  event.preventDefault();
  if (target.href) target.click();
  else target.focus();
});

if (byId("trail")) followTrail();
if (byId("newer")) {
  byId("newer").addEventListener("click", (event) => {
    event.preventDefault();
    location.reload();
  });
  follow(document.documentElement.dataset);
}

// The view by directory: what lies inside the chosen one, each part with its commonest topics.

const DIRECTORIES_SHOWN = 8;
const HABITS_SHOWN = 3;

function stepsOf(directory) {
  const steps = files.find((file) => file.directory.startsWith(directory))?.steps ?? [directory];
  return steps.filter((_, index) => steps.slice(0, index).join("").length < directory.length);
}

// A directory whose findings are all in one below it is shown as that one.
function sharedSteps(findings) {
  const { steps } = findings[0].file;
  const end = steps.findIndex((step, index) => findings.some((finding) => finding.file.steps[index] !== step));
  return end < 0 ? steps : steps.slice(0, end);
}

function habitsOf(findings) {
  const byTopic = groupBy(findings.filter((finding) => finding.row.isTopic), (finding) => finding.row);
  const ranked = [...byTopic].sort(([, one], [, other]) => reachOf(other) - reachOf(one));
  return ranked.slice(0, HABITS_SHOWN);
}

function directoryRow(findings, depth, most, choose) {
  const steps = sharedSteps(findings);
  const habits = habitsOf(findings).map(([row, own]) => {
    const link = element("a", { href: `#${row.node.id}`, "data-directory": steps.join("") }, row.name);
    return element("li", {}, link, " ", element("span", {}, describeReach(own)));
  });
  const bar = shape("rect", { width: Math.max(1, (100 * findings.length) / most), height: 1 });
  const size = shape("svg", { viewBox: "0 0 100 1", preserveAspectRatio: "none", "aria-hidden": true }, bar);
  return element(
    "li",
    { class: "directory" },
    button(steps.slice(depth).join(""), "plain", () => choose(steps.join(""))),
    element("p", {}, `${plural(findings.length, "finding")}, ${describeReach(findings)}`, size),
    element("ul", {}, ...habits),
  );
}

function crumbs(steps, note, choose) {
  const trail = ["Everything", ...steps].map((step, index) =>
    index === steps.length
      ? element("b", { tabindex: -1 }, step)
      : button(step, "plain", () => choose(steps.slice(0, index).join(""))),
  );
  return element("p", { class: "crumbs" }, ...trail, element("span", {}, note));
}

function directoryView(findings, directory, choose) {
  const steps = stepsOf(directory);
  const groups = groupBy(findings, (finding) => finding.file.steps[steps.length]);
  const here = groups.get(undefined)?.length;
  groups.delete(undefined);
  const ranked = [...groups.values()].sort((one, other) => other.length - one.length);
  const rowOf = (group) => directoryRow(group, steps.length, ranked[0].length, choose);
  const list = element("ul", {}, ...ranked.slice(0, DIRECTORIES_SHOWN).map(rowOf));
  const showAll = button(`Show all ${number(ranked.length)} directories`, "plain", () => {
    for (const group of ranked.slice(DIRECTORIES_SHOWN)) list.append(rowOf(group));
    list.children[DIRECTORIES_SHOWN].querySelector("button").focus();
    showAll.remove();
  });
  const note = plural(findings.length, "finding") + (here && ranked.length ? `, ${number(here)} of them outside these directories` : "");
  return element("div", { class: "card" }, crumbs(steps, note, choose), list, ranked.length > DIRECTORIES_SHOWN && showAll);
}

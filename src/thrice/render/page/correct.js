// Fills in the corrections of `help.html` for one topic, as settings and as a comment, ready to copy.

const BLANKS = /TOPIC|TEXT|REGEX|OTHER|FINDINGS|#N/g;
const corrections = all("#correcting [data-takes]").map((node) => ({
  ...node.dataset,
  label: node.querySelector("dt").textContent,
  does: node.querySelector("p").textContent,
  setting: node.querySelector(".setting").textContent,
  command: node.querySelector(".command")?.textContent,
}));

// JSON's strings are YAML's too. A word that YAML would read as anything else gets quotation marks.
function yaml(text) {
  const isWord = /^[a-z][a-z0-9._-]*$/.test(text) && !/^(y|n|yes|no|on|off|true|false|null)$/.test(text);
  return isWord ? text : JSON.stringify(text);
}

function formsOf(correction, row, typed, rows) {
  const values = correction.takes === "text" ? [typed].filter(Boolean) : typed.split(/[\s,]+/).filter(Boolean);
  const setting = correction.setting.replace(BLANKS, (blank) =>
    blank === "TOPIC" ? yaml(row.id) : values.map(yaml).join(", ") || blank,
  );
  // The command merges issues, so the other topic must have one.
  const others = correction.takes === "topics" ? values.map((id) => rows.find((other) => other.id === id)?.issue) : [];
  const commands = (others.length ? others.map((issue) => `#${issue}`) : [values.join(" ")]).map((argument) =>
    correction.command?.replace(BLANKS, (blank) => argument || blank),
  );
  return { setting, command: row.issue && others.every(Boolean) && commands.filter(Boolean).join("\n") };
}

function topicList(rows) {
  const options = () => rows.filter((row) => row.isTopic).map((row) => element("option", { value: row.id }, row.name));
  if (!document.getElementById("ids")) main.append(element("datalist", { id: "ids" }, ...options()));
  return "ids";
}

function correctionForm(correction, row, rows) {
  const snippet = (caption, text) =>
    withCopyButton(element("figure", {}, element("figcaption", {}, caption), element("pre", {}, text)));
  const field = element("input", { "aria-label": correction.asks, placeholder: correction.asks, autocomplete: "off" });
  if (correction.takes === "topics") field.setAttribute("list", topicList(rows));
  const forms = element("div", { class: "forms" });
  const fill = () => {
    const { setting, command } = formsOf(correction, row, field.value.trim(), rows);
    forms.replaceChildren(snippet("In .github/thrice.yml, beside any topics that it has", setting));
    if (command) forms.append(snippet(`Or as a comment on issue ${row.issue}`, command));
  };
  field.addEventListener("input", fill);
  fill();
  return element("div", {}, element("p", {}, correction.does), correction.asks && field, forms);
}

function correctionPanel(row, rows) {
  const holder = element("div");
  const choices = corrections.map((correction) =>
    button(correction.label, "small", ({ target }) => {
      for (const choice of choices) choice.setAttribute("aria-pressed", choice === target);
      holder.replaceChildren(correctionForm(correction, row, rows));
    }),
  );
  choices[0].click();
  const group = element("div", { role: "group", "aria-label": "Corrections" }, ...choices);
  return element("div", { class: "correct" }, element("h3", {}, "Correct this topic"), group, holder);
}

// Lints the specimens with each snippet, and lists the rules that report under every ESLint that it claims to suit.
import { readFileSync, writeFileSync } from "node:fs";
import { ESLint as ESLint9 } from "eslint";
import { ESLint as ESLint10 } from "eslint10";

async function reported(ESLint, config, files) {
  const results = await new ESLint({ overrideConfigFile: config }).lintFiles(files);
  const deprecated = results.flatMap((result) => result.usedDeprecatedRules.map((use) => use.ruleId));
  const rules = results.flatMap((result) => result.messages.map((message) => message.ruleId));
  return rules.filter((rule) => !deprecated.includes(rule));
}

const reports = [];
for (const snippet of JSON.parse(readFileSync("snippets.json", "utf8"))) {
  const config = `config${reports.length}.mjs`;
  const files = snippet.includes("tseslint") ? ["copy.tsx", "typed.ts"] : ["untyped.jsx"];
  writeFileSync(config, snippet);
  try {
    const in9 = await reported(ESLint9, config, files);
    const in10 = snippet.includes("eslint@9") ? in9 : await reported(ESLint10, config, files);
    reports.push(in9.filter((rule) => in10.includes(rule)).join("\n"));
  } catch (error) {
    reports.push(error.message);
  }
}
writeFileSync("reports.json", JSON.stringify(reports));

const fs = require("fs");
const path = require("path");

const { INPUT_PATH: folder, INPUT_KEY: key, STAND_IN_CACHE: store, GITHUB_OUTPUT: output } = process.env;
const keys = fs.readFileSync(path.join(store, "keys"), "utf8").split("\n").filter(Boolean);
const prefixes = [key, ...(process.env["INPUT_RESTORE-KEYS"] ?? "").split("\n")].filter(Boolean);
const matched = keys.includes(key)
  ? key
  : prefixes.map((prefix) => keys.findLast((each) => each.startsWith(prefix))).find(Boolean);

if (matched) {
  if (process.env["INPUT_LOOKUP-ONLY"] !== "true") {
    fs.cpSync(path.join(store, String(keys.indexOf(matched))), folder, { recursive: true });
    console.log(`Cache restored from key: ${matched}`);
  }
  fs.appendFileSync(output, `cache-hit=${matched === key}\ncache-matched-key=${matched}\n`);
}

const fs = require("fs");
const path = require("path");

const { INPUT_PATH: folder, INPUT_KEY: key, STAND_IN_CACHE: store } = process.env;
const keys = fs.readFileSync(path.join(store, "keys"), "utf8").split("\n").filter(Boolean);

if (!["push", "schedule", "workflow_dispatch"].includes(process.env.GITHUB_EVENT_NAME)) {
  console.log("Cache mode: read");
  console.log("::warning::Failed to save: cache write denied");
} else if (keys.includes(key) || fs.existsSync(path.join(store, "read-only"))) {
  console.log(`Failed to save: unable to reserve a cache with key ${key}`);
} else {
  fs.cpSync(folder, path.join(store, String(keys.length)), { recursive: true });
  fs.appendFileSync(path.join(store, "keys"), `${key}\n`);
}

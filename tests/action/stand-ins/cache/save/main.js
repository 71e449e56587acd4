const fs = require("fs");
const path = require("path");

const { INPUT_PATH: folder, INPUT_KEY: key, STAND_IN_CACHE: store } = process.env;
const keys = fs.readFileSync(path.join(store, "keys"), "utf8").split("\n").filter(Boolean);

if (keys.includes(key) || fs.existsSync(path.join(store, "read-only"))) {
  console.log(`Failed to save: unable to reserve a cache with key ${key}`);
} else {
  fs.cpSync(folder, path.join(store, String(keys.length)), { recursive: true });
  fs.appendFileSync(path.join(store, "keys"), `${key}\n`);
}

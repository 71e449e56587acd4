const fs = require("fs");
const path = require("path");

const python = process.env.STAND_IN_PYTHON;
fs.appendFileSync(process.env.GITHUB_OUTPUT, `python-path=${python}\n`);
if (process.env["INPUT_UPDATE-ENVIRONMENT"] !== "false") {
  fs.appendFileSync(process.env.GITHUB_PATH, `${path.join(path.dirname(python), "added-by-setup-python")}\n`);
}

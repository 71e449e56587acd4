const fs = require("fs");
const path = require("path");

// As in a container or on a self-hosted runner, this Python starts only if it is told where its library is.
const home = path.join(process.env.RUNNER_TEMP, "tool-cache", "Python", "x64");
const python = path.join(home, "bin", "python");
fs.mkdirSync(path.dirname(python), { recursive: true });
const script = `#!/bin/sh
case ":$LD_LIBRARY_PATH:" in *":${home}/lib:"*) exec "${process.env.STAND_IN_PYTHON}" "$@" ;; esac
echo "python: error while loading shared libraries: libpython3.13.so.1.0" >&2
exit 127
`;
fs.writeFileSync(python, script, { mode: 0o755 });

fs.appendFileSync(process.env.GITHUB_OUTPUT, `python-path=${python}\n`);
if (process.env["INPUT_UPDATE-ENVIRONMENT"] !== "false") {
  fs.appendFileSync(process.env.GITHUB_PATH, `${path.dirname(python)}\n`);
  fs.appendFileSync(process.env.GITHUB_ENV, `LD_LIBRARY_PATH=${home}/lib\n`);
}

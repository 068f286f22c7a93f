// Runs a script under MicroPython for WebAssembly, whose small integers have 31 bits like the
// Pico's. Arguments: the script, then the modules that it may import.
const { readFileSync } = require("node:fs");
const { basename } = require("node:path");
const { pathToFileURL } = require("node:url");

async function main(script, ...modules) {
  const port = require.resolve("@micropython/micropython-webassembly-pyscript");
  const { loadMicroPython } = await import(pathToFileURL(port));
  const micropython = await loadMicroPython();
  for (const path of modules) micropython.FS.writeFile(basename(path), readFileSync(path));
  micropython.runPython(readFileSync(script, "utf8"));
}

main(...process.argv.slice(2));

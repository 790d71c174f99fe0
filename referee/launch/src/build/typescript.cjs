// Turns a bot's TypeScript into JavaScript beside each source, with `tsc` or else with Node alone.
// It starts in the copy of the bot's folder, and finds what to do in `job.json` beside itself.
// Types are not checked: that needs packages, such as `@types/node`, which a bot may well lack.
"use strict";

const { spawnSync } = require("child_process");
const fs = require("fs");
const path = require("path");

/**
 * `compilers` are the scripts of `tsc`, the preferred one first. `packages` is a `node_modules`
 * folder, `type` comes from `package.json`, and `tsconfig` is that file's text.
 * @type {{ files: string[], compilers: string[], packages: string | null, type: unknown, tsconfig: string }}
 */
const job = JSON.parse(read(path.join(__dirname, "job.json")));
const files = job.files.filter((file) => !/\.d\.[cm]?ts$/i.test(file));

/** @param {string} file */
function read(file) {
  return fs.readFileSync(file, "utf8");
}

/** @param {string} file */
function compiledName(file) {
  return file.replace(/\.([cm]?)ts$/i, ".$1js");
}

/** @param {string} code */
function withoutComments(code) {
  return code.replace(/("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`)|\/\/.*|\/\*[^]*?\*\//g, "$1");
}

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  fs.writeSync(2, `${message}\n`);
  process.exit(1);
}

/** @param {string} reason */
function failWithoutTsc(reason) {
  fs.writeFileSync(path.join(__dirname, "needs-tsc"), "");
  return fail(reason);
}

/**
 * The value of a compiler option in the bot's `tsconfig.json`, in lower case.
 * @param {string} name
 */
function option(name) {
  const found = new RegExp(`"${name}"\\s*:\\s*"?(\\w+)`).exec(withoutComments(job.tsconfig));
  return found ? found[1].toLowerCase() : undefined;
}

/** @param {string[]} args */
function runNode(args) {
  return spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: 1 << 26 });
}

/**
 * Of the bot's own options only those are kept that change what its code does. Each version of
 * `tsc` refuses some options that another one writes into new projects.
 * @param {string} tsc
 * @param {number} version The major version times 100, plus the minor one.
 * @param {boolean} isModule
 */
function compileWithTsc(tsc, version, isModule) {
  const definesFields = /^es(next|202[2-9]|20[3-9])/.test(option("target") || "");
  const compilerOptions = {
    target: "es2021",
    module: isModule ? "esnext" : "commonjs",
    moduleResolution: version < 600 ? "node" : "bundler",
    esModuleInterop: true,
    experimentalDecorators: option("experimentalDecorators") === "true",
    useDefineForClassFields: (option("useDefineForClassFields") || String(definesFields)) === "true",
    inlineSourceMap: true,
    skipLibCheck: true,
    types: [],
    noCheck: version >= 506 || undefined,
  };
  fs.writeFileSync("tsconfig.broadside.json", JSON.stringify({ compilerOptions, files }));
  const { status, stdout, stderr } = runNode([tsc, "--project", "tsconfig.broadside.json", "--pretty", "false"]);
  // An older `tsc` always checks types. Its errors below 1192 are those of syntax.
  const hasBadSyntax = /error TS1(0\d|1[0-8])\d/.test(stdout);
  const hasFailed = compilerOptions.noCheck ? status !== 0 : hasBadSyntax;
  if (hasFailed || !files.every((file) => fs.existsSync(compiledName(file)))) {
    fail(stdout + stderr);
  }
}

/**
 * Leaves out each imported name that the code no longer uses, as `tsc` does, since it was a type's.
 * @param {string} code
 */
function withoutImportedTypes(code) {
  const imports = /^(\s*import\s+(?:[\w$]+\s*,\s*)?\{)([^}]*)(\}\s*from\b)/gm;
  const used = new Set(withoutComments(code).replace(imports, "").match(/[\p{L}\d_$]+/gu));
  /** @param {string} item */
  const isUsed = (item) => used.has(withoutComments(item).trim().split(/\s+/).pop() || "");
  return code.replace(imports, (_, start, /** @type {string} */ names, end) => {
    const items = names.split(",").map((item) => (isUsed(item) ? `${item},` : item.replace(/[^\n]/g, "")));
    return start + items.join("") + end;
  });
}

/**
 * Node blanks out types, which keeps every line in its place. Some versions can also rewrite what
 * is more than a type, such as an `enum`.
 * @param {string} file
 */
function compileWithNode(file) {
  /** @type {{ stripTypeScriptTypes?: (code: string, options: object) => string }} */
  const { stripTypeScriptTypes: strip } = /** @type {object} */ (require("module"));
  if (!strip) return failWithoutTsc(`Node ${process.version} cannot read TypeScript, and no tsc works here`);
  let reason = "";
  for (const options of [{ mode: "strip" }, { mode: "transform", sourceMap: true }]) {
    try {
      const code = strip(read(file), { ...options, sourceUrl: path.basename(file) });
      return fs.writeFileSync(compiledName(file), withoutImportedTypes(code));
    } catch (error) {
      const { code, stack } = /** @type {NodeJS.ErrnoException} */ (error);
      reason = reason || `${file}: ${String(stack).replace(/\n\s+at .*/g, "")}`;
      if (code === "ERR_INVALID_TYPESCRIPT_SYNTAX") fail(reason);
    }
  }
  return failWithoutTsc(reason);
}

/**
 * Makes each import of the bot's own files name the compiled file, as Node demands. Its author may
 * have written `./aim`, `./aim.ts` or `./aim.js`.
 * @param {string} file
 */
function completeImports(file) {
  const imports = /(\b(?:from|import|require)\s*\(?\s*)(["'])(\.\.?(?:\/[^"'\n]*)?)\2/g;
  const code = read(file).replace(imports, (whole, start, quote, name) => {
    const found = [compiledName(name), `${name}.js`, `${name}/index.js`].find((candidate) => {
      const full = path.join(path.dirname(file), candidate);
      return fs.existsSync(full) && fs.statSync(full).isFile();
    });
    return found ? start + quote + found + quote : whole;
  });
  fs.writeFileSync(file, code);
}

/** @param {RegExp} pattern */
function anyFileHas(pattern) {
  return files.some((file) => pattern.test(withoutComments(read(file))));
}

/** The first `tsc` that works here. One that was installed for another system does not. */
function workingCompiler() {
  for (const tsc of job.compilers) {
    const found = /(\d+)\.(\d+)/.exec(runNode([tsc, "--version"]).stdout);
    if (found) return { tsc, version: Number(found[1]) * 100 + Number(found[2]) };
  }
  return undefined;
}

function main() {
  process.removeAllListeners("warning");
  const compiler = workingCompiler();
  // These work only in a module, whatever `package.json` says: `import.meta`, and `await` at the top.
  let isModule = job.type === "module" || anyFileHas(/\bimport\.meta\b|^(for |(const|let|var) [^=\n]+= *)?await\b/m);
  if (compiler) {
    compileWithTsc(compiler.tsc, compiler.version, isModule);
  } else {
    files.forEach(compileWithNode);
    if (!isModule && files.some((file) => /^\s*(import|export)\s/m.test(read(compiledName(file))))) {
      isModule = true;
      const usesCommonJs = anyFileHas(/\brequire\s*(\(|\.main)|\b__dirname\b/);
      if (usesCommonJs) failWithoutTsc("Node alone cannot mix `import` with `require` or `__dirname`");
    }
  }
  files.map(compiledName).forEach(completeImports);
  const settings = fs.existsSync("package.json") ? JSON.parse(read("package.json")) : {};
  fs.writeFileSync("package.json", JSON.stringify({ ...settings, type: isModule ? "module" : "commonjs" }));
  if (job.packages) fs.symlinkSync(job.packages, "node_modules", "junction");
}

main();

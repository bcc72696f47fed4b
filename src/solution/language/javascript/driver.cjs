// Calls a JavaScript or TypeScript solution on the judge's boards. The protocol is in
// solution/driver/wire.rs. The arguments are the file, "module" or "commonjs", and the line on
// which the function replaces an earlier one of its name, or else 0.
// @ts-check
"use strict";

const fs = require("fs");
const Module = require("module");
const { join } = require("path");
const { pathToFileURL } = require("url");

/** @typedef {(board: number[][]) => unknown} Solve */

const SAMPLES = 12;
/** @type {any} */
const globals = globalThis;

/** @param {number} fd @param {string | Uint8Array} data */
function writeAll(fd, data) {
  const bytes = Buffer.from(data);
  for (let at = 0; at < bytes.length; ) {
    try {
      at += fs.writeSync(fd, bytes, at);
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") throw error;
    }
  }
}

/** @param {...(string | number)} fields */
function send(...fields) {
  writeAll(4, fields.map((field) => String(field).replace(/\t/g, " ").replace(/\n/g, "\x1f")).join("\t") + "\n");
}

/** What has been read from the judge, and not yet taken. */
let unread = Buffer.alloc(0);

/** @param {number} count @returns {Buffer} */
function read(count) {
  if (unread.length < count) {
    const bytes = Buffer.allocUnsafeSlow(Math.max(count, 1 << 15));
    let end = unread.copy(bytes);
    while (end < count) end += fs.readSync(3, bytes, end, bytes.length - end, null) || process.exit(0);
    unread = bytes.subarray(0, end);
  }
  const taken = unread.subarray(0, count);
  unread = unread.subarray(count);
  return taken;
}

/** Node's own streams finish their work in the event loop, which never runs between boards. */
function printAtOnce() {
  for (const [name, fd] of Object.entries({ stdout: 1, stderr: 2 })) {
    const stream = Object.assign(new (require("stream").Writable)(), {
      fd,
      /** @param {string | Uint8Array} data */
      write: (data) => (writeAll(fd, data), true),
    });
    Object.defineProperty(process, name, { value: stream });
  }
}

/** @param {unknown} error @returns {string} */
function summary(error) {
  return String(error).split("\n")[0];
}

/** A package is not installed, which is no fault of the author's. */
class Lack extends Error {
  /** @param {string} need */
  constructor(need) {
    super(`the file needs ${need}, which is not installed\n\nInstall it with npm, and set NODE_PATH to its node_modules folder. Only \`require\` looks there.`);
  }
}

/** The missing package that top-level code last failed on. @type {Lack | undefined} */
let lackOnLoading;

/** LeetCode supplies lodash, and this problem uses it to copy a board. The rest says that it is missing. */
const LODASH = new Proxy(/** @type {Record<string | symbol, unknown>} */ ({ cloneDeep: structuredClone }), {
  get: (known, name) =>
    name in known || name === "__esModule"
      ? known[name]
      : () => {
          throw new Lack(`the package lodash, for _.${String(name)}`);
        },
});

/** Stands for a value that could not be made. Using it throws the error that was put off.
 * @param {unknown} error @returns {unknown} */
function putOff(error) {
  const fail = function () {
    if (error instanceof Error) Error.captureStackTrace(error);
    throw error;
  };
  /** @type {unknown} */
  const standIn = new Proxy(fail, { get: () => standIn });
  return standIn;
}

/** "told" or "quiet" if windows, pauses and missing packages get stand-ins. */
const STAND_INS = process.env.LJ_STAND_INS;
/** Whether this call has got as far as the step. Before that, it is only setting up. */
let hasStepBegun = false;
/** The first stand-in that was used from there on. */
let usedStandIn = "";

/** An object that takes any call and has any property. It is empty and zero.
 * @param {string} name @returns {any} */
function makeStandIn(name) {
  const use = () => {
    if (hasStepBegun) usedStandIn ||= name;
    return standIn;
  };
  /** @type {Record<string | symbol, unknown>} */
  const plain = { [Symbol.toPrimitive]: () => 0, [Symbol.iterator]: () => [].values(), then: undefined };
  /** @type {any} */
  const standIn = new Proxy(function () {}, {
    get: (own, key) => (key === "prototype" ? own.prototype : (use(), key in plain ? plain[key] : standIn)),
    set: () => true,
    apply: use,
    // A class that extends it keeps its own methods.
    construct: (own, _, made) => (made === standIn ? use() : Object.create(made.prototype)),
  });
  return standIn;
}

/** Gives a page's script what it expects of a browser. No timer ever fires, and no pause takes time. */
function installStandIns() {
  const names = "document window alert addEventListener requestAnimationFrame cancelAnimationFrame Image Audio $";
  for (const name of names.split(" ")) {
    globals[name] = makeStandIn(name);
  }
  globals.setInterval = () => 0;
  /** Only a promise's own `resolve` is called, as in `await sleep(100)`. @param {Function} then */
  globals.setTimeout = (then) => (String(then).includes("[native code]") && !then.name && then(), 0);
  globals.ljStandIn = makeStandIn;
  globals.ljRequire = require;
}

/** A missing package, such as a test library, fails only when something from it is called. */
function putOffMissingPackages() {
  const require = Module.prototype.require;
  /** @this {Module} @param {string} name @returns {unknown} */
  function lenient(name) {
    try {
      return require.call(this, name);
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "MODULE_NOT_FOUND") throw error;
      if (name === "lodash") return LODASH;
      if (STAND_INS && !/^[./]/.test(name)) return makeStandIn(name);
      return putOff(/^[./]/.test(name) ? error : new Lack(`the package ${name}`));
    }
  }
  Object.assign(Module.prototype, { require: lenient });
}

/**
 * Runs the file. A top-level statement is the file's own demo if it calls the function or exits.
 * It is stopped there, and the next one runs. One that throws is only worth a warning.
 * @param {string} path @param {string} kind @returns {Promise<{exported: any, warning: string, lastLine: number}>}
 */
async function load(path, kind) {
  const [exit, demo] = [process.exit, new Error("the file's own demo was stopped")];
  let [warning, lastLine] = ["", Infinity];
  globals.ljStop = process.exit = () => {
    throw demo;
  };
  /** @param {unknown} error */
  globals.ljSkip = (error) => {
    if (error instanceof Lack) lackOnLoading = error;
    if (error !== demo) warning ||= `passed over top-level code that threw ${summary(error)}`;
  };
  /** @param {() => unknown} make @returns {unknown} */
  globals.ljTry = (make) => {
    try {
      return make();
    } catch (error) {
      globals.ljSkip(error);
      return putOff(error);
    }
  };
  /** The code of another script of the page. @param {string} name @returns {string} */
  globals.ljScript = (name) => {
    const script = join(path, "..", name);
    return `${fs.readFileSync(script, "utf8")}\n//# sourceURL=${script}`;
  };
  /** @param {string} name @param {() => unknown} get @param {(to: unknown) => void} set */
  globals.ljShare = (name, get, set) => Object.defineProperty(globals, name, { get, set, configurable: true });
  process.on("unhandledRejection", globals.ljSkip).on("uncaughtException", globals.ljSkip);
  /** @type {any} */
  const loaded = new Module(path);
  try {
    if (kind === "module") loaded.exports = await import(pathToFileURL(path).href);
    else loaded.load(path);
  } catch (error) {
    const frame = [...String(/** @type {Error} */ (error)?.stack).matchAll(/lj_solution\.\w+:(\d+)/g)].pop();
    warning = `the file's top-level code stopped ${frame ? `at ${frame[0]} ` : ""}with ${summary(error)}`;
    const imported = /Cannot find package '(.*?)'/.exec(summary(error));
    lackOnLoading = imported ? new Lack(`the package ${imported[1]}`) : error instanceof Lack ? error : lackOnLoading;
    lastLine = Number(frame?.[1] ?? 0);
  }
  // An async demo gets its turn now, while it can still be stopped.
  await new Promise(setImmediate);
  process.off("uncaughtException", globals.ljSkip);
  [process.exit, globals.ljStop] = [exit, () => (hasStepBegun = true)];
  return { exported: loaded.exports, warning, lastLine };
}

/**
 * A function of the board. As on LeetCode, each call gets a new instance of a class.
 * @param {any} exported @returns {Solve | undefined}
 */
function bind(exported) {
  const [owner, name] = globals.ljEntry();
  const whole = exported?.default ?? exported;
  if (!owner) return typeof whole === "function" ? whole : undefined;
  if (typeof owner[name] === "function") return (board) => owner[name](board);
  return owner.prototype ? (board) => new owner()[name](board) : undefined;
}

/** @param {unknown} cell @returns {string} */
function encodeCell(cell) {
  if (cell === 0 || cell === 0n) return "0";
  if (cell === 1 || cell === 1n) return "1";
  if (typeof cell === "boolean") return cell ? "t" : "f";
  const text = typeof cell === "string" ? `"${cell}"` : typeof cell === "object" && cell ? "object" : String(cell);
  return `<${text.slice(0, 24).replace(/>/g, ")")}>`;
}

/** @param {any} board @returns {string} */
function encode(board) {
  if (board === undefined || board === null) return "";
  if (!Array.isArray(board)) return `!a value of type ${typeof board}`;
  let out = "";
  for (const row of board) {
    if (!Array.isArray(row) && !ArrayBuffer.isView(row)) return `!an array with a row of type ${typeof row}`;
    for (const cell of /** @type {unknown[]} */ (row)) out += encodeCell(cell);
    out += "/";
  }
  return out || "!an empty array";
}

/** @param {Buffer} cells @param {number} cols @returns {number[][]} */
function makeBoard(cells, cols) {
  const board = [];
  for (let at = 0; at < cells.length; at += cols) {
    const row = [];
    for (let col = 0; col < cols; col++) row.push(cells[at + col]);
    board.push(row);
  }
  return board;
}

/** @returns {number} */
function liveBytes() {
  globals.gc();
  globals.gc();
  const { used_heap_size, external_memory } = require("v8").getHeapStatistics();
  return used_heap_size + external_memory;
}

/**
 * The most that is live during a call, so garbage does not count. With only one thread, the
 * samples are taken when the solution reaches for a row.
 * @param {Solve} solve @param {Buffer} cells @param {number} cols @returns {number}
 */
function peakBytes(solve, cells, cols) {
  // Both calls get one board, because the solution may keep hold of it.
  const board = makeBoard(cells, cols);
  const rows = board.slice();
  let [reads, every, most] = [0, Infinity, 0];
  const sample = () => (most = Math.max(most, liveBytes()));
  const touch = () => ++reads % every === 0 && sample();
  rows.forEach((_, index) => {
    Object.defineProperty(board, index, {
      get: () => (touch(), rows[index]),
      set: (row) => (touch(), (rows[index] = row)),
    });
  });
  const first = liveBytes();
  solve(board);
  cells.forEach((cell, at) => (rows[Math.floor(at / cols)][at % cols] = cell));
  [reads, every] = [0, Math.max(1, Math.floor(reads / SAMPLES))];
  const before = liveBytes();
  const keptAlive = [board, solve(board)];
  // What the first call left in a variable is part of the second's baseline.
  return keptAlive && Math.max(0, before - first) + Math.max(0, sample() - before);
}

/**
 * What is live when the last cell is first read, for a solution that takes all rows before it
 * copies them. Watching a cell makes its row box its numbers, so that much is left out.
 * @param {Solve} solve @param {Buffer} cells @param {number} cols @returns {number}
 */
function bytesAtLastCell(solve, cells, cols) {
  const board = makeBoard(cells, cols);
  let [cell, live] = [cells[cells.length - 1], 0];
  Object.defineProperty(board[board.length - 1], cols - 1, {
    get: () => ((live ||= liveBytes()), cell),
    set: (value) => (cell = value),
  });
  const before = liveBytes();
  solve(board);
  return live - before - 16 * cols;
}

/** @returns {number} */
function cpuNanoseconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) * 1000;
}

/** In a search for a fix: which edits are on, and how often the call may still ask. @type {Buffer} */
let switches = Buffer.alloc(1 << 16);
let fuel = Infinity;

/** @param {number} which @returns {number} */
globals.ljAt = (which) => {
  if (--fuel < 0) throw new Error("the call does not end");
  return switches[4 + which];
};

async function main() {
  const [path, kind, line] = process.argv.splice(2);
  send("hello");
  printAtOnce();
  putOffMissingPackages();
  if (STAND_INS) installStandIns();
  // Loading the real lodash is slow, so it waits for its first use.
  Object.defineProperty(globals, "_", {
    configurable: true,
    // @ts-ignore: lodash is on the machines of those who use it, and need not be here.
    get: () => (globals._ = require("lodash")),
    set: (value) => Object.defineProperty(globals, "_", { value, writable: true }),
  });
  const beforeLoading = process.env.LJ_GAUGE === "space" ? liveBytes() : 0;
  const { exported, warning, lastLine } = await load(path, kind);
  let solve;
  try {
    solve = bind(exported);
  } catch {
    // The name was never given its value, which the next line reports.
  }
  if (!solve || lastLine < Number(line)) return lackOnLoading ? send("lacks", lackOnLoading.message) : send("absent", warning);
  send("ready", warning);
  let tellsOfStandIn = STAND_INS === "told";
  const tell = () => {
    if (tellsOfStandIn && usedStandIn) send("stand-in", usedStandIn);
    tellsOfStandIn &&= !usedStandIn;
    hasStepBegun = false;
  };
  for (let errors = 0; ; ) {
    const header = read(9);
    const request = String.fromCharCode(header[0]);
    if (request === "w") {
      switches = read(header.readUInt32LE(5));
      [fuel, errors, Error.stackTraceLimit] = [switches.readUInt32LE(0), Infinity, 0];
      continue;
    }
    const held = request === "m" ? Math.max(0, liveBytes() - beforeLoading) : 0;
    const cols = header.readUInt32LE(5);
    const cells = read(header.readUInt32LE(1) * cols);
    try {
      let figure = request === "m" ? peakBytes(solve, cells, cols) : 0;
      if (request === "m" && cells.length === cols * cols) figure = Math.max(figure, bytesAtLastCell(solve, cells, cols));
      const board = makeBoard(cells, cols);
      const start = request === "t" ? cpuNanoseconds() : 0;
      let result = solve(board);
      if (result instanceof Promise) result = await result;
      if (request === "t") figure = cpuNanoseconds() - start;
      tell();
      send("answer", encode(board), encode(result), figure, held);
    } catch (error) {
      tell();
      if (error instanceof Lack) {
        send("lacks", error.message);
        continue;
      }
      const stack = ++errors <= 10 && error instanceof Error ? error.stack ?? "" : "";
      const frames = stack.split("\n").filter((line) => /^\s+at /.test(line));
      const kind = /allocation failed/.test(summary(error)) ? "memory" : "error";
      send(kind, summary(error), [summary(error), ...frames].join("\n"));
    }
  }
}

main();

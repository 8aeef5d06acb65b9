// Runs magure and its mock service in a scratch folder.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { closeBrowser } from "./browser.mjs";

const build = process.env.MAGURE_BUILD_DIR;
const keys = { TYPESAFE_API_KEY: "mock-key", ANTHROPIC_API_KEY: "mock-key" };
/** @type {import("node:child_process").ChildProcess[]} */
const children = [];

export const folder = mkdtempSync(join(tmpdir(), "magure-web-"));

const settings = { cwd: folder, env: { ...process.env, ...keys } };

export async function finish() {
  for (const child of children) {
    child.kill("SIGKILL");
  }
  await closeBrowser();
  rmSync(folder, { recursive: true });
}

/** @param {...string} words */
export function magure(...words) {
  return execFileSync(`${build}/magure`, words, {
    ...settings,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: Infinity,
  });
}

/** @param {string} program in the build folder @param {...string} words */
export function start(program, ...words) {
  const child = spawn(`${build}/${program}`, words, settings);

  children.push(child);
  child.stderr.resume();
  return child;
}

/** Starts a server and returns its address. @param {string} program @param {...string} words */
export async function serve(program, ...words) {
  const child = start(program, ...words);
  const ended = once(child, "exit").then(() => Promise.reject(new Error(`${program} ended`)));

  return `${await Promise.race([once(child.stdout, "data"), ended])}`.trim();
}

export const THINKING =
  "Let me work out what matters here before I commit. I compared the candidates one by one, " +
  "counting what each leaves for my next two turns and what it hands to the others.\n\n";

/**
 * A chat model that thinks at length, gives long reasons, and now and then names an illegal move.
 * Returns a player's settings.
 * @param {() => Promise<unknown>} wait before each reply
 */
export async function serveTalker(wait = async () => {}) {
  const server = createServer(async (request, response) => {
    const { messages } = /** @type {{messages: {content: string}[]}} */ (await json(request));
    const text = messages[messages.length - 1].content;
    const options = [...text.matchAll(/^- "([^"]+)"/gm)].map((match) => match[1]);
    const move = text.length % 23 === 0 ? "resign" : options[text.length % options.length];
    const reason =
      `I choose ${move}. It keeps the most ways to improve while giving up little, and the ` +
      "alternatives either commit too early or leave a weakness that a careful opponent would " +
      "punish within two turns. Being slightly behind, I would rather stay flexible than defend.";
    const message = { content: JSON.stringify({ reason, move }), reasoning_content: THINKING.repeat(12) };

    await wait();
    response.setHeader("Content-Type", "application/json");
    response.end(
      JSON.stringify({
        choices: [{ message, finish_reason: "stop" }],
        usage: { prompt_tokens: 900, completion_tokens: 700 },
      }),
    );
  });

  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    model: "openai/talker",
    base_url: `http://127.0.0.1:${port}`,
    price: { input: 0.1, output: 0.4 },
    stream: false,
  };
}

/** @param {string} name @param {object} experiment */
export function writeExperiment(name, experiment) {
  writeFileSync(join(folder, name), JSON.stringify(experiment));
  return name;
}

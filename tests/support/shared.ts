// What is slow to make, and so is made once for all the tests of a file.

import { exportPage, folder } from "./system.ts";

const endings = [];

Deno.test.afterAll(async () => {
  for (const end of endings.splice(0).reverse()) await end();
});

/** Calls `end` after the file's last test. */
export const afterFile = (end) => void endings.push(end);

/** A function that calls `make` the first time, and gives the same result after that. */
export function once(make) {
  let made;
  return () => made ??= make();
}

/** A folder that lasts for all the tests of a file. */
export function sharedFolder() {
  const dir = folder();
  afterFile(dir[Symbol.dispose]);
  return dir;
}

/**
 * A function that gives the URL of a program's page. `program` is a file, or the body of `setup`.
 * Building a page costs as much as five tabs, so let tests share a page where they can.
 */
export const pageOf = (program, args = [], options = {}) =>
  once(() => {
    const dir = sharedFolder();
    const file = program.endsWith(".ts") ? program : dir.program(program, options);
    return exportPage(dir, file, args);
  });

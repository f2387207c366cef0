import assert from "node:assert/strict";
import { dsvFormat } from "../../deps/d3_dsv.ts";
import { fc } from "../../deps/fast_check.ts";
import { readTable, simulation, start } from "../../mod.ts";
import { inChromium } from "../support/browser.ts";
import { example, exportPage, folder } from "../support/system.ts";

const columnIn = (text) => readTable(text).map((row) => Object.values(row).at(-1));

Deno.test("a table is read the same however it was saved", () => {
  const saved = [
    'town,code,area,port\n"Newcastle, Upper",01234,1250.5,true\nYork,80011,-2,false\n',
    '\ufefftown,code,area,port\r\n"Newcastle, Upper",01234,"1,250.5",True\r\nYork,80011,-2.0,False',
    "sep=;\ntown;code;area;port\nNewcastle, Upper;01234;1.250,5;TRUE\n;;;\nYork;80011;\u22122;FALSE",
    "Towns, 1990\n\ntown\tcode\tarea\tport\rNewcastle, Upper\t01234\t1 250,5\ttrue\rYork\t80011\t-2\tfalse",
    ',town , code,area,port,\n,"Newcastle, Upper",01234, 1.2505e+03,true,\n\n,York,80011,-2,false,',
  ];
  for (const text of saved) {
    assert.deepEqual(readTable(text), [
      { town: "Newcastle, Upper", code: "01234", area: 1250.5, port: true },
      { town: "York", code: "80011", area: -2, port: false },
    ], text);
  }
});

Deno.test("the row names of R and pandas are read, under a blank name", () => {
  assert.deepEqual(readTable('"","n"\n"Fiat",4\n'), [{ "": "Fiat", n: 4 }]);
  assert.deepEqual(readTable(",n\n0,4\n1,5\n"), [{ "": 0, n: 4 }, { "": 1, n: 5 }]);
});

Deno.test("a column decides what its cells are", () => {
  assert.deepEqual(columnIn("a,n\nx,1\nx,NA\nx,\nx\nx,-Inf\nx,<5"), [
    1,
    undefined,
    undefined,
    undefined,
    -Infinity,
    "<5",
  ]);
  assert.deepEqual(columnIn("country\nNA\nZA\n7\nBW"), ["NA", "ZA", "7", "BW"]);
  assert.deepEqual(columnIn("id\n9007199254740993\n1"), ["9007199254740993", "1"]);
  assert.deepEqual(columnIn("share\n0,5\n1,25"), [0.5, 1.25]);
  assert.deepEqual(columnIn("town\nYork\nNewcastle, Upper\nBath"), [
    "York",
    "Newcastle, Upper",
    "Bath",
  ]);
  assert.deepEqual(readTable("land,1990,2000\nMali,8,11"), [{ land: "Mali", 1990: 8, 2000: 11 }]);
});

Deno.test("a number such as 1,234 is read as the file's other numbers show", () => {
  assert.deepEqual(columnIn("a,n\n1,1.234"), [1.234]);
  assert.deepEqual(columnIn("a;n\n0,5;1,234"), [1.234]);
  assert.deepEqual(columnIn('a,n\n1,"1,234"\n2,"1,234,567"'), [1234, 1234567]);
  assert.deepEqual(columnIn("a;n\n1.000,5;1.234"), [1234]);
});

Deno.test("a table that cannot be read for sure is refused, with the row and the cause", () => {
  const slips = [
    ["rate;people\n1;1.000\n2;2.500", /row 2: "people" is 1.000, which has two meanings/],
    ['a,n\n0.5,"1,234"', /row 2: "n" is 1,234, which has two meanings/],
    ['a,note\n1,x\n2,"6 inch\n3,y\n4,z', /row 3: a cell begins with a quote/],
    ['a,note\n1,"6 inch\n2,"7 inch\n3,y', /row 2: a cell begins with a quote/],
    ['a,b,c\n1, "x, y"', /row 2: a space stands before/],
    ["town,n\n\nNewcastle, Upper,5", /row 3: "5" is in a column that the header does not name/],
    ["a,b,a\n1,2,3", /row 1: two columns have the name "a"/],
    ["1,2\n3,4", /row 1: it has only numbers/],
    ["town\nZ\ufffdrich", /row 2: it is not text in UTF-8/],
    [`a,b${",".repeat(10_000)}${"\n1,2".repeat(5000)}`, /50,010,000 cells, and the limit/],
    ["\n", /the text is empty/],
    ["./towns.csv", /takes a file's text, not its name/],
    [undefined, /must be the text of a file/],
  ];
  for (const [text, message] of slips) assert.throws(() => readTable(text), message);
});

Deno.test("what another library writes is read back, with any separator", async () => {
  const unit = fc.constantFrom(...'ab ,;|\t"\n');
  const row = fc.record({
    note: fc.string({ unit }).map((text) => `(${text})`),
    size: fc.integer().map((n) => n / 100 + 0),
    on: fc.boolean(),
  }, { noNullPrototype: true });
  await fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), fc.constantFrom(...",;|\t"), (rows, separator) => {
      assert.deepEqual(readTable(dsvFormat(separator).format(rows)), rows);
    }),
    { seed: 24, numRuns: 500 },
  );
});

inChromium("a page reads a table that its program imports", async (open) => {
  using dir = folder();
  const page = await open(await exportPage(dir, example("study/outbreak")));
  await page.getByText("observed").first().waitFor();
  assert.deepEqual(page.errors, []);
});

Deno.test("rows that are agents of an earlier run are refused, with advice that works", () => {
  const rows = readTable("x,y\n1,2\n3,4");
  const program = (make) => simulation({}, (sim) => void sim.agents(rows.length, make));
  start(program((n) => rows[n])).dispose();
  assert.throws(() => start(program((n) => rows[n])), /copy each.*\{ \.\.\.row \}/);
  for (const _ of [1, 2]) start(program((n) => ({ ...rows[n] }))).dispose();
});

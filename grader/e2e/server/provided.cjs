// Problems that name the files to hand in, and programs for them.

const { execFileSync } = require("node:child_process");
const zlib = require("node:zlib");

/** In every file of these problems that no student may read. */
const hiddenWord = "kept_from_students";

const stack = (pop) => `class Stack:\n    def __init__(self):\n        self.items = []\n\n    def push(self, item):\n        self.items.append(item)\n\n    def pop(self):\n        return ${pop}\n`;
const stacks = { right: stack("self.items.pop()"), oldest: stack("self.items.pop(0)"), crashing: stack("self.items[9]") };
const popTest = (name, items, more = "") =>
  `from stack import Stack\n\ndef test_${name}():\n    stack = Stack()\n    for item in ${JSON.stringify(items)}:\n        stack.push(item)\n    assert stack.pop() == ${JSON.stringify(items.at(-1))}\n${more}`;

/** The visible test is worth 3 points and the hidden one 5. */
const pytestFiles = {
  "problem.yaml": "title: A stack\nsubmit: [stack.py]\nreference: reference\nunit_tests:\n  framework: pytest\n  files: [test_open.py]\n  hidden: [test_more.py]\n  points: {test_open.py: 3, test_more.py: 5}\n",
  "statement.en.md": "Write the class `Stack`.\n",
  "starter/stack.py": "class Stack:\n    pass\n",
  "reference/stack.py": `# ${hiddenWord}\n${stacks.right}`,
  "test_open.py": popTest("one_item", [7]),
  "test_more.py": popTest(hiddenWord, ["first", hiddenWord]),
};

const testWritingFiles = {
  "problem.yaml": "title: Test a stack\nsubmit: [test_stack.py]\nreference: reference\nstudent_tests: {framework: pytest, correct: [stack.py], faulty: faulty}\n",
  "statement.en.md": "Test the class `Stack`.\n",
  "stack.py": `# ${hiddenWord}\n${stacks.right}`,
  [`faulty/${hiddenWord}.py`]: `# ${hiddenWord}\n${stacks.oldest}`,
  "reference/test_stack.py": popTest(hiddenWord, [1, 2]),
};

const sum = { "sum.c": '#include "sum.h"\nint sum(int a, int b) { return a + b; }\n', "sum.h": "int sum(int a, int b);\n" };

/** A driver in C. `submit` is as problem.yaml has it. */
function sumFiles(submit = "[sum.c, sum.h]") {
  return {
    "problem.yaml": `title: A sum\nsubmit: ${submit}\nprovided: [main.c]\nreference: reference\n`,
    "statement.en.md": "Write `sum`.\n",
    "main.c": '#include <stdio.h>\n#include "sum.h"\nint main(void) { int a, b; if (scanf("%d %d", &a, &b) == 2) printf("%d\\n", sum(a, b)); }\n',
    "starter/sum.c": '#include "sum.h"\n',
    "reference/sum.c": `/* ${hiddenWord} */\n${sum["sum.c"]}`,
    "reference/sum.h": sum["sum.h"],
    "samples/1.in": "1 2\n",
    "samples/1.ans": "3\n",
    "tests/large.in": "700 -4\n",
  };
}

const crc = (bytes) => zlib.gzipSync(bytes, { level: 1 }).subarray(-8, -4);

/** A zip of `[name, content]` pairs. A name is stored byte for byte, as Windows stores one. */
function rawZip(entries) {
  const number = (value, size) => Buffer.from(Array.from({ length: size }, (_, i) => (value >>> (8 * i)) & 255));
  const [parts, listing] = [[], []];
  let offset = 0;
  for (const [name, content] of entries.map((pair) => pair.map((one) => Buffer.from(one)))) {
    const packed = zlib.deflateRawSync(content, { level: 1 });
    const head = [number(20, 2), number(0, 2), number(8, 2), number(0x210000, 4), crc(content), number(packed.length, 4), number(content.length, 4), number(name.length, 2), number(0, 2)];
    listing.push(Buffer.from("PK\x01\x02"), number(20, 2), ...head, Buffer.alloc(10), number(offset, 4), name);
    parts.push(Buffer.concat([Buffer.from("PK\x03\x04"), ...head, name, packed]));
    offset += parts.at(-1).length;
  }
  const directory = Buffer.concat(listing);
  const count = number(entries.length, 2);
  return Buffer.concat([...parts, directory, Buffer.from("PK\x05\x06"), Buffer.alloc(4), count, count, number(directory.length, 4), number(offset, 4), Buffer.alloc(2)]);
}

/** Its files' text, by their paths. */
function unzipped(bytes) {
  const script = "import io, json, sys, zipfile\nz = zipfile.ZipFile(io.BytesIO(sys.stdin.buffer.read()))\nprint(json.dumps({n: z.read(n).decode('latin-1') for n in z.namelist()}))";
  return JSON.parse(execFileSync("python3", ["-c", script], { input: bytes }));
}

const asFiles = (files) => Object.entries(files).map(([name, source]) => ({ name, source }));

module.exports = { asFiles, hiddenWord, popTest, pytestFiles, rawZip, stacks, sum, sumFiles, testWritingFiles, unzipped };

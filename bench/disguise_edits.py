"""The edits of a determined copier, which change a program's tokens but not what it prints."""

import re
from random import Random

from disguise_names import Names, substitute
from disguise_syntax import CONTROLS, JAVA, PYTHON, Statement, Token
from disguise_syntax import joined, nesting, read, tokenize, walk

EDITED = 0.6  # the chance of an edit where one fits
PADDED = 0.15  # the chance of dead code before a statement
MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}
OPERAND_ENDS = {"&&", "||", ";", ":", "and", "or", "not", "if", "elif", "while"}
LOOSER = {*MIRRORED, "?", "=", ",", "&", "|", "^", "in", "is"}
ARRAY_SIZES = range(100, 20000)

# A, B and F stand for fresh names, and K for a number.
DEAD_BRACED = [
    "int A = K;",
    "int A = 0; A += K;",
    "long A = K; A = A * 2;",
    "int A = K; if (A < 0) { A = 0; }",
]
DEAD_PYTHON = ["A = K", "A = []", "A = 0\nA += K", "A = K\nif A < 0:\n A = 0"]
UNUSED_BRACED = [
    "int F(int A, int B) { if (A > B) { return A; } return B; }",
    "int F(int A) { int B = 0; while (A > 0) { B += A % 10; A /= 10; } return B; }",
    "int F(int A, int B) { return A * K + B; }",
    "long F(int A) { if (A <= 1) return 1; return A * F(A - 1); }",
]
UNUSED_PYTHON = [
    "def F(A, B):\n if A > B:\n  return A\n return B",
    "def F(A):\n B = 0\n while A > 0:\n  B += A % 10\n  A //= 10\n return B",
    "def F(A, B):\n return A * K + B",
    "def F(A):\n for B in A:\n  print(B)",
]


def operand_end(words: list[str], operator: int, step: int) -> int | None:
    """The place just past an operand, or None if swapping it could regroup the expression."""
    place, depth = operator + step, 0
    while 0 <= place < len(words):
        depth += step * nesting(words[place])
        if depth < 0 or (depth == 0 and words[place] in OPERAND_ENDS):
            return place
        if depth == 0 and words[place] in LOOSER:
            break
        place += step
    return None


class Editor:
    def __init__(self, language: str, names: Names, random: Random) -> None:
        self._language = language
        self._names = names
        self._random = random

    def edit(self, program: list[Statement]) -> None:
        self._enlarge_arrays(program)
        if self._language == PYTHON:
            self._edit_block(program)
        else:
            self._edit_functions(program)
        self._add_function(program)

    def _chosen(self) -> bool:
        return self._random.random() < EDITED

    def _snippet(self, patterns: list[str], prefix: str = "") -> list[Statement]:
        pattern = self._random.choice(patterns)
        values = {ord(letter): self._names.fresh() for letter in "ABF" if letter in pattern}
        values[ord("K")] = str(self._random.randrange(1, 50))
        return read(prefix + pattern.translate(values), self._language)

    def _enlarge_arrays(self, program: list[Statement]) -> None:
        """All sizes grow alike, so a loop over a whole array still fits it."""
        more = self._random.randrange(1, 30)

        def enlarged(number: re.Match[str]) -> str:
            return str(int(number[0]) + more) if int(number[0]) in ARRAY_SIZES else number[0]

        for statement in walk(program):
            for token in statement.head:
                if token.text.isdigit() or token.text.startswith("#define"):
                    token.text = re.sub(r"\b\d+$", enlarged, token.text)

    def _add_function(self, program: list[Statement]) -> None:
        scope = program
        if self._language == JAVA:
            scope = next(each.body or [] for each in program if "Main" in each.words)
        first = sum(each.words[0].startswith(("#", "import", "from")) for each in scope)
        place = self._random.randint(first, len(scope))
        patterns = UNUSED_PYTHON if self._language == PYTHON else UNUSED_BRACED
        scope[place:place] = self._snippet(patterns, "" if scope is program else "static ")

    def _edit_functions(self, scope: list[Statement]) -> None:
        for statement in scope:
            if statement.body:
                (self._edit_functions if statement.is_class else self._edit_block)(statement.body)

    def _edit_block(self, block: list[Statement]) -> None:
        """Dead code goes before a statement: Java refuses any after a `return`."""
        edited: list[Statement] = []
        for statement in block:
            fits = statement.words[0] not in ("else", "elif", "import", "from")
            if fits and self._random.random() < PADDED:
                edited += self._snippet(DEAD_PYTHON if self._language == PYTHON else DEAD_BRACED)
            self._edit_statement(statement)
            if statement.words[0] == "for" and self._chosen():
                edited += self._make_while(statement)
            edited.append(statement)
        block[:] = edited

    def _edit_statement(self, statement: Statement) -> None:
        if self._chosen():
            self._respell_increment(statement)
        if statement.words[0] in (*CONTROLS, "elif"):
            self._swap_comparisons(statement)
        if statement.body:
            statement.braced = statement.braced or self._language == PYTHON or self._chosen()
            if statement.braced:
                self._edit_block(statement.body)
            else:
                self._edit_statement(statement.body[0])
        if statement.otherwise:
            self._edit_statement(statement.otherwise)

    def _respell_increment(self, statement: Statement) -> None:
        """Only where the value is not used."""
        text = joined(statement.head).strip()
        if self._language == PYTHON:
            new = re.sub(r"^(\w+) *\+= *1$", r"\1 = \1 + 1", text)
        else:
            form = self._random.choice([r"\2 += 1", r"++\2", r"\2 = \2 + 1"])
            new = re.sub(r"(^|; *)\+\+(\w+)(?=[;)]$)", r"\1\2++", text)
            new = re.sub(r"(^|; *)(\w+)\+\+(?=[;)]$)", r"\1" + form, new)
        statement.head = tokenize(new, self._language)

    def _swap_comparisons(self, statement: Statement) -> None:
        head = statement.head
        for operator in [token for token in head if token.text in MIRRORED]:
            middle = next(place for place, token in enumerate(head) if token is operator)
            start, end = (operand_end(statement.words, middle, step) for step in (-1, 1))
            if start is None or end is None or not self._chosen():
                continue
            left, right = head[start + 1:middle], head[middle + 1:end]
            left[0].gap, right[0].gap = right[0].gap, left[0].gap
            head[start + 1:end] = [*right, Token(MIRRORED[operator.text], operator.gap), *left]

    def _make_while(self, loop: Statement) -> list[Statement]:
        """Rewrites a simple counting loop, and returns what must come before it."""
        if loop.body is None or any("continue" in each.words for each in walk(loop.body)):
            return []
        language = self._language
        shape = r"for \w+ in range\(([^,]+)\):" if language == PYTHON else r"for *\((.*;.*;.*)\)"
        if not (match := re.fullmatch(shape, joined(loop.head).strip())):
            return []
        if language == PYTHON:
            counter = self._names.fresh()
            substitute([loop], language, {loop.words[1]: counter}, set())
            loop.head = tokenize(f"while {counter} < {match[1]}:", language)
            loop.body += read(f"{counter} += 1", language)
            return read(f"{counter} = 0", language)
        if loop.words[2] == "int":
            # The counter now outlives the loop, where its old name may be declared again.
            substitute([loop], language, {loop.words[3]: self._names.fresh()}, set())
        start, condition, step = joined(loop.head[2:-1]).split(";")
        loop.head = tokenize(f"while ({condition})", language)
        loop.body += read(step + ";", language)
        loop.braced = True
        return read(start + ";", language)

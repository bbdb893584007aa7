"""The edits of a determined copier, which change a program's tokens but not what it prints."""

import re
from random import Random

from disguise_names import Names, substitute
from disguise_syntax import CONTROLS, Statement, Token, joined, nesting, read, tokenize, walk

EDITED = 0.6  # the chance of an edit where one fits
PADDED = 0.15  # the chance of dead code before a statement
MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}
OPERAND_ENDS = {"&&", "||", ";", ":", "if", "while"}
LOOSER = {*MIRRORED, "?", "=", ",", "&", "|", "^"}
ARRAY_SIZES = range(100, 20000)

# A, B and F stand for fresh names, and K for a number.
DEAD_CODE = [
    "int A = K;",
    "int A = 0; A += K;",
    "long A = K; A = A * 2;",
    "int A = K; if (A < 0) { A = 0; }",
]
UNUSED_FUNCTIONS = [
    "int F(int A, int B) { if (A > B) { return A; } return B; }",
    "int F(int A) { int B = 0; while (A > 0) { B += A % 10; A /= 10; } return B; }",
    "int F(int A, int B) { return A * K + B; }",
    "long F(int A) { if (A <= 1) return 1; return A * F(A - 1); }",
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
    def __init__(self, names: Names, random: Random) -> None:
        self._names = names
        self._random = random

    def edit(self, program: list[Statement]) -> None:
        self._enlarge_arrays(program)
        self._edit_functions(program)
        self._add_function(program)

    def _chosen(self) -> bool:
        return self._random.random() < EDITED

    def _snippet(self, patterns: list[str]) -> list[Statement]:
        pattern = self._random.choice(patterns)
        values = {ord(letter): self._names.fresh() for letter in "ABF" if letter in pattern}
        values[ord("K")] = str(self._random.randrange(1, 50))
        return read(pattern.translate(values))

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
        first = sum(each.words[0].startswith("#") for each in program)
        place = self._random.randint(first, len(program))
        program[place:place] = self._snippet(UNUSED_FUNCTIONS)

    def _edit_functions(self, scope: list[Statement]) -> None:
        for statement in scope:
            if statement.body:
                (self._edit_functions if statement.is_class else self._edit_block)(statement.body)

    def _edit_block(self, block: list[Statement]) -> None:
        edited: list[Statement] = []
        for statement in block:
            if self._random.random() < PADDED:
                edited += self._snippet(DEAD_CODE)
            self._edit_statement(statement)
            if statement.words[0] == "for" and self._chosen():
                edited += self._make_while(statement)
            edited.append(statement)
        block[:] = edited

    def _edit_statement(self, statement: Statement) -> None:
        if self._chosen():
            self._respell_increment(statement)
        if statement.words[0] in CONTROLS:
            self._swap_comparisons(statement)
        if statement.body:
            statement.braced = statement.braced or self._chosen()
            if statement.braced:
                self._edit_block(statement.body)
            else:
                self._edit_statement(statement.body[0])
        if statement.otherwise:
            self._edit_statement(statement.otherwise)

    def _respell_increment(self, statement: Statement) -> None:
        """Only where the value is not used."""
        text = joined(statement.head).strip()
        form = self._random.choice([r"\2 += 1", r"++\2", r"\2 = \2 + 1"])
        new = re.sub(r"(^|; *)\+\+(\w+)(?=[;)]$)", r"\1\2++", text)
        new = re.sub(r"(^|; *)(\w+)\+\+(?=[;)]$)", r"\1" + form, new)
        statement.head = tokenize(new)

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
        if not re.fullmatch(r"for *\(.*;.*;.*\)", joined(loop.head).strip()):
            return []
        if loop.words[2] == "int":
            # The counter now outlives the loop, where its old name may be declared again.
            substitute([loop], {loop.words[3]: self._names.fresh()}, set())
        start, condition, step = joined(loop.head[2:-1]).split(";")
        loop.head = tokenize(f"while ({condition})")
        loop.body += read(step + ";")
        loop.braced = True
        return read(start + ";")

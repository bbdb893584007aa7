"""Reads C++ as a tree of statements, and writes it in a random style.

It knows enough for the programs in solutions/: not `switch`, `do`, `try` or lambdas with bodies.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

OPENERS, CLOSERS = ("(", "[", "{"), (")", "]", "}")
TOKEN = re.compile(
    r"""(\s*)(
        \#.* | //.* | /\*[\s\S]*?\*/ | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' | \w+
        | \+\+ | -- | -> | :: | << | >> | && | \|\| | [-+*/%&|^<>=!]= | \S
    )""",
    re.VERBOSE,
)
SPACED = {"=", "+=", "-=", "==", "!=", "<=", ">=", "&&", "||"}
CONTROLS = ("if", "for", "while")


@dataclass
class Token:
    """A whole preprocessor line is one token."""

    text: str
    gap: str  # the white space before it


@dataclass
class Statement:
    head: list[Token]  # all of a simple statement, or what comes before the body
    body: list["Statement"] | None = None
    braced: bool = True
    tail: list[Token] = field(default_factory=list)  # as the `;` after a struct
    otherwise: "Statement | None" = None  # an `else`
    above: list[str] = field(default_factory=list)  # comments, without their markers
    beside: list[str] = field(default_factory=list)

    @property
    def words(self) -> list[str]:
        return [token.text for token in self.head]

    @property
    def is_class(self) -> bool:
        return self.body is not None and not {"class", "struct"}.isdisjoint(self.words)


def walk(statements: list[Statement]) -> Iterator[Statement]:
    for statement in statements:
        yield statement
        yield from walk(statement.body or [])
        if statement.otherwise:
            yield from walk([statement.otherwise])


def tokenize(source: str) -> list[Token]:
    return [Token(text, gap) for gap, text in TOKEN.findall(source)]


def joined(tokens: list[Token]) -> str:
    return "".join(token.gap + token.text for token in tokens)


def nesting(text: str) -> int:
    return (text in OPENERS) - (text in CLOSERS)


def comment_lines(text: str) -> list[str]:
    lines = (line.strip("/* \t") for line in text.splitlines())
    return [line for line in lines if line]


class Reader:
    def __init__(self, tokens: list[Token]) -> None:
        self._rest = [Token("", ""), *reversed(tokens)]
        self._above: list[str] = []
        self._latest = Statement([])

    def block(self) -> list[Statement]:
        statements = []
        while self._peek() not in ("}", ""):
            statements.append(self._statement())
        self._take()
        return statements

    def _peek(self) -> str:
        while self._rest[-1].text.startswith(("//", "/*")):
            comment = self._rest.pop()
            alone = "\n" in comment.gap or not self._latest.head
            (self._above if alone else self._latest.beside).extend(comment_lines(comment.text))
        return self._rest[-1].text

    def _take(self) -> Token:
        self._peek()
        return self._rest.pop()

    def _group(self) -> list[Token]:
        """One token, or a bracket with all that it encloses."""
        tokens = [self._take()]
        depth = nesting(tokens[0].text)
        while depth > 0:
            tokens.append(self._take())
            depth += nesting(tokens[-1].text)
        return tokens

    def _statement(self) -> Statement:
        first = self._peek()
        statement = self._latest = Statement([self._take()], above=self._above)
        self._above = []
        if first in CONTROLS or first == "else":
            if first != "else":
                statement.head += self._group()
            statement.braced = self._peek() == "{"
            if statement.braced:
                self._take()
            statement.body = self.block() if statement.braced else [self._statement()]
            if first == "if" and self._peek() == "else":
                statement.otherwise = self._statement()
        elif first in ("public", "private") and self._peek() == ":":
            statement.head.append(self._take())
        elif not first.startswith("#"):
            self._finish(statement)
        return statement

    def _finish(self, statement: Statement) -> None:
        while (words := statement.words)[-1] != ";":
            is_class = "class" in words or "struct" in words
            if self._peek() == "{" and (is_class or words[-1] == ")"):
                self._take()
                statement.body = self.block()
                if "typedef" in words:
                    statement.tail.append(self._take())
                if self._peek() == ";":
                    statement.tail.append(self._take())
                return
            statement.head += self._group()


def read(source: str) -> list[Statement]:
    return Reader(tokenize(source)).block()


class Writer:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._indent = random.choice(["  ", "    ", "    ", "\t"])
        self._space = random.choice([" ", " ", ""])
        self._brace_alone = random.random() < 0.4
        self._one_liners = random.random() < 0.5
        self._blanks = random.choice([0, 0.1, 0.25])
        self._width = random.choice([60, 80, 200])

    def write(self, program: list[Statement]) -> str:
        return "\n".join(self._block(program, 0)).strip() + "\n"

    def _block(self, statements: list[Statement], depth: int) -> Iterator[str]:
        for number, statement in enumerate(statements):
            apart = depth == 0 and statement.body is not None
            if number and (apart or self._random.random() < self._blanks):
                yield ""
            yield from self._statement(statement, depth)

    def _statement(self, statement: Statement, depth: int) -> Iterator[str]:
        margin = self._indent * depth
        yield from (f"{margin}// {comment}" for comment in statement.above)
        line = margin + self._text(statement.head, margin)
        beside = "".join(f" // {comment}" for comment in statement.beside)
        body = statement.body
        if body is None:
            yield line + beside
        elif statement.braced:
            if self._brace_alone:
                yield from (line + beside, margin + "{")
            else:
                yield line + self._space + "{" + beside
            yield from self._block(body, depth + 1)
            yield margin + "}" + joined(statement.tail)
        elif self._one_liners and len(body) == 1 and body[0].body is None and not body[0].above:
            yield line + " " + "\n".join(self._statement(body[0], 0)) + beside
        else:
            yield line + beside
            yield from self._block(body, depth + 1)
        if statement.otherwise:
            yield from self._statement(statement.otherwise, depth)

    def _text(self, tokens: list[Token], margin: str) -> str:
        text = tokens[0].text
        for before, token in zip(tokens, tokens[1:]):
            if token.text in ("&&", "||") and len(text.rpartition("\n")[2]) > self._width:
                text += "\n" + margin + self._indent * 2 + token.text
            else:
                text += self._between(before.text, token) + token.text
        return text

    def _between(self, before: str, token: Token) -> str:
        if len(tokenize(before + token.text)) != 2:
            return " "
        if before in SPACED or token.text in SPACED or before in (",", ";"):
            return self._space
        if before in CONTROLS and token.text == "(":
            return self._space
        if before in OPENERS or token.text in CLOSERS:
            return ""
        if before in ("+", "-") or token.text in ("+", "-"):
            return self._space if token.gap else ""
        return " " if token.gap else ""

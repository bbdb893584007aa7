"""Finds the names that a program's author chose, and replaces them."""

from collections.abc import Iterator, Mapping
from random import Random

from disguise_syntax import Statement, Token, joined, tokenize, walk

# The keywords and library names that solutions/ uses other than after a dot or `::`.
RESERVED = """
    break char class const continue else false for if int long main new private public return
    static this true void while
    NULL auto bool cin cout define deque endl fill first get ios ios_base make_pair
    make_tuple map memset min namespace nullptr pair printf priority_queue queue scanf second
    set sizeof std string struct tie tuple typedef using vector
""".split()
SELECTORS = (".", "::", "->")
SHORT = """
    a b c e f g h k l p r s t u v w z aa bb cc ii jj kk px py tx ty val idx pos tmp res num cnt
    item spot area lab tbl mark flag work info base goal path walk cell unit sz len1 len2 buf
""".split()
STEMS = "cur next my new temp grid maze move path load find run last total".split()
ENDINGS = "row col pos val list map cnt idx data info size step".split()


def code(program: list[Statement]) -> Iterator[tuple[str, Token]]:
    """Each token with the text of the one before; those of a `#define` are copies."""
    for statement in walk(program):
        tokens = statement.head + statement.tail
        if tokens[0].text.startswith("#define"):
            tokens = tokenize(tokens[0].text[1:])
        yield from zip(["", *(token.text for token in tokens)], tokens)


class Names:
    """Gives out names that the program does not have, each once."""

    def __init__(self, program: list[Statement], random: Random) -> None:
        snake = random.random() < 0.5
        compound = [f"{a}_{b}" if snake else a + b.title() for a in STEMS for b in ENDINGS]
        taken = {token.text for _, token in code(program)}
        self._short = [name for name in SHORT if name not in taken]
        self._long = [name for name in compound if name not in taken]
        self._brevity = random.choice([0.2, 0.5, 0.9])
        self._random = random

    def fresh(self) -> str:
        short = self._short and self._random.random() < self._brevity
        pool = self._short if short else self._long
        return pool.pop(self._random.randrange(len(pool)))


def substitute(program: list[Statement], names: Mapping[str, str], members: set[str]) -> None:
    """After a dot, only `members` are replaced: a local `size` is not the queue's."""
    for statement in walk(program):
        is_macro = statement.words[0].startswith("#define")
        tokens = tokenize(statement.words[0][1:]) if is_macro else statement.head
        before = ""
        for token in tokens + statement.tail:
            if before not in SELECTORS or token.text in members:
                token.text = names.get(token.text, token.text)
            before = token.text
        if is_macro:
            statement.head[0].text = "#" + joined(tokens)


def rename(program: list[Statement], names: Names) -> None:
    own = {
        token.text
        for before, token in code(program)
        if token.text.isidentifier() and token.text[0] != "_" and before not in SELECTORS
    }.difference(RESERVED)
    members: set[str] = set()
    for statement in walk(program):
        if statement.is_class:
            members.update(word for member in statement.body or [] for word in member.words)
        elif statement.words[0].startswith("#define"):
            members.add(statement.words[0].split()[1])
    substitute(program, {name: names.fresh() for name in sorted(own)}, members)

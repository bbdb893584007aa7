"""Disguises a program from solutions/ as a copier would, and keeps it right.

The names are replaced, functions and global declarations change places, and dead code is added.
Loops, increments, comparisons and array sizes are rewritten, and the comments and layout change.
"""

from random import Random

from disguise_edits import Editor
from disguise_names import Names, rename
from disguise_syntax import Statement, Token, Writer, read, walk

REMARKS = [
    "check this", "main part", "set up", "next step", "important", "update", "works now",
    "be careful here", "초기화", "확인", "탐색", "여기 주의", "값 갱신", "조건 검사",
]


def recomment(program: list[Statement], random: Random) -> None:
    kept, added = random.choice([0, 0, 0.5]), random.choice([0, 0.1, 0.2])
    for statement in walk(program):
        if random.random() >= kept:
            statement.above, statement.beside = [], []
        if random.random() < added:
            random.choice([statement.above, statement.beside]).append(random.choice(REMARKS))


def shuffled(statements: list[Statement], random: Random) -> list[Statement]:
    """In another order, if there is one."""
    order = list(range(len(statements)))
    while len(order) > 1 and order == sorted(order):
        random.shuffle(order)
    return [statements[place] for place in order]


def reorder(program: list[Statement], random: Random) -> None:
    """Macros, types and plain constants keep their order, as the rest may depend on them."""
    includes, fixed, variables, functions = [], [], [], []
    for statement in program:
        words = statement.words
        if words[0].startswith("#include"):
            includes.append(statement)
        elif statement.is_class or words[0].startswith("#") or words[0] in ("using", "typedef"):
            fixed.append(statement)
        elif statement.body is not None:
            functions.append(statement)
        elif words[0] == "const" and "[" not in words:
            fixed.append(statement)
        elif words[-2] != ")" or "=" in words:  # the author's prototypes are dropped
            variables.append(statement)
    functions = shuffled(functions, random)
    prototypes = []
    for place, function in enumerate(functions):
        name = function.words[function.words.index("(") - 1]
        if any(name in earlier.words for earlier in walk(functions[:place])):
            signature = [Token(token.text, token.gap) for token in function.head]
            prototypes.append(Statement([*signature, Token(";", "")]))
    declarations = shuffled(includes, random) + fixed + shuffled(variables, random)
    program[:] = declarations + prototypes + functions


def disguise(source: str, random: Random) -> str:
    """The same state of `random` gives the same copy."""
    program = read(source)
    names = Names(program, random)
    rename(program, names)
    reorder(program, random)
    Editor(names, random).edit(program)
    recomment(program, random)
    return Writer(random).write(program)

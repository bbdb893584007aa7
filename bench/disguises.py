"""Disguises a program from solutions/ as a copier would, and keeps it right.

Each level includes those below it:

1. Comments and layout change.
2. The author's names are replaced.
3. Functions and global declarations change places.
4. Dead code is added, and loops, increments, comparisons and array sizes are rewritten.
"""

from random import Random

from disguise_edits import Editor
from disguise_names import Names, rename
from disguise_syntax import CPP, JAVA, PYTHON, Statement, Token, Writer, read, walk

LEVELS = {1: "layout", 2: "renamed", 3: "reordered", 4: "edited"}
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


def reorder_cpp(program: list[Statement], random: Random) -> None:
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


def reorder_java(program: list[Statement], random: Random) -> None:
    """No field's initial value may depend on another field."""
    for statement in walk(program):
        if statement.is_class and statement.body:
            statement.body = shuffled(statement.body, random)
    imports = [statement for statement in program if not statement.is_class]
    classes = [statement for statement in program if statement.is_class]
    program[:] = shuffled(imports, random) + shuffled(classes, random)


def reorder_python(program: list[Statement], random: Random) -> None:
    """Functions, and variables that start as literals, move to the top."""
    imports, movable = [], []
    script: list[Statement] = []
    for statement in program:
        name, *rest = statement.words
        is_literal = rest[:1] == ["="] and not any(word.isidentifier() for word in rest)
        is_new = not any(name in earlier.words for earlier in walk(script))
        if name in ("import", "from"):
            imports.append(statement)
        elif name == "def" or (is_literal and is_new):
            movable.append(statement)
        else:
            script.append(statement)
    program[:] = shuffled(imports, random) + shuffled(movable, random) + script


REORDER = {CPP: reorder_cpp, JAVA: reorder_java, PYTHON: reorder_python}


def disguise(source: str, language: str, level: int, random: Random) -> str:
    """`language` is the file's suffix. The same state of `random` gives the same copy."""
    program = read(source, language)
    names = Names(program, language, random)
    if level >= 2:
        rename(program, language, names)
    if level >= 3:
        REORDER[language](program, random)
    if level >= 4:
        Editor(language, names, random).edit(program)
    recomment(program, random)
    return Writer(language, random).write(program)

"""Matches a pattern and its rules by Earley's method, which never backtracks."""

from typing import Dict, List, Set, Tuple

from reader import Rule

Item = Tuple[int, int]  # a state, and a call: one rule begun at one position
END = 0  # the state in which every rule ends
FORK = -1  # in place of a symbol, for a state that leads to two others


class Automaton:
    def __init__(self, symbols: List[Rule]) -> None:
        self.symbols = symbols
        self.states = [(FORK, END, END)]
        self.entries = [self.compile(symbol["parts"][0], END)
                        for symbol in symbols if symbol["kind"] == "rule"]

    def add(self, symbol: int, following: int, other: int = END) -> int:
        self.states.append((symbol, following, other))
        return len(self.states) - 1

    def compile(self, index: int, following: int) -> int:
        """Returns the state in which the symbol starts."""
        symbol, start = self.symbols[index], following
        kind, parts = symbol["kind"], symbol["parts"]
        if kind == "sequence":
            for part in reversed(parts):
                start = self.compile(part, start)
        elif kind == "choice":
            start = self.compile(parts[0], following)
            for part in parts[1:]:
                start = self.add(FORK, self.compile(part, following), start)
        elif kind != "repeat":
            start = self.add(index, following)
        else:
            if symbol["most"] is None:
                start = self.add(FORK, END)
                self.states[start] = FORK, self.compile(parts[0], start), following
            else:
                for _ in range(symbol["fewest"], symbol["most"]):
                    start = self.add(FORK, self.compile(parts[0], start), following)
            for _ in range(symbol["fewest"]):
                start = self.compile(parts[0], start)
        return start

    def expand(self, items: List[Item], callers: List[List[Item]]) -> Set[Item]:
        """All that the items lead to without a letter. `callers` go on when each call ends."""
        seen: Set[Item] = set()
        begun: Dict[int, int] = {}
        first_new = len(callers)
        while items:
            state, call = item = items.pop()
            if item in seen:
                continue
            seen.add(item)
            symbol, following, other = self.states[state]
            if state == END:
                items += after_end(call, callers) if call < first_new else []
            elif symbol == FORK:
                items += (following, call), (other, call)
            elif symbol < len(self.entries):
                if symbol not in begun:
                    begun[symbol] = len(callers)
                    callers.append([])
                    items.append((self.entries[symbol], begun[symbol]))
                callers[begun[symbol]].append((following, call))
                if self.symbols[symbol]["empty"]:
                    items.append((following, call))
        return seen


def after_end(call: int, callers: List[List[Item]]) -> List[Item]:
    """Calls that end as soon as this one does are skipped, now and later."""
    skipped = []
    while len(callers[call]) == 1 and callers[call][0][0] == END:
        skipped.append(call)
        call = callers[call][0][1]
    for each in skipped:
        callers[each] = [(END, call)]
    return [(END, call), *callers[call]]


def matches(grammar: Rule, text: str) -> bool:
    if "automaton" not in grammar:
        grammar["automaton"] = Automaton(grammar["symbols"])
    automaton, symbols = grammar["automaton"], grammar["symbols"]
    callers: List[List[Item]] = [[]]
    items = automaton.expand([(automaton.entries[0], 0)], callers)
    for letter in text:
        taking = ((automaton.states[state], call) for state, call in items)
        items = automaton.expand([(following, call) for (symbol, following, _), call in taking
                                  if symbol != FORK and letter in symbols[symbol]["alphabet"]],
                                 callers)
    return (END, 0) in items

class Stack:
    def __init__(self) -> None:
        self._values: list[int] = []

    def push(self, value: int) -> None:
        self._values.append(value)

    def pop(self) -> int:
        return self._values.pop(0)

    def size(self) -> int:
        return len(self._values)

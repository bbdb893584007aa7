class Stack:
    def push(self, value: int) -> None:
        pass

    def pop(self) -> int:
        return 0

    def size(self) -> int:
        return 0

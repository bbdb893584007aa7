class Account:
    def __init__(self) -> None:
        self._balance = 0

    def balance(self) -> int:
        return self._balance

    def deposit(self, amount: int) -> None:
        if amount <= 0:
            raise ValueError("the amount must be above 0")
        self._balance += amount

    def withdraw(self, amount: int) -> None:
        if amount <= 0:
            raise ValueError("the amount must be above 0")
        self._balance -= amount

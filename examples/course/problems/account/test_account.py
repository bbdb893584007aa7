from account import Account


def test_starts_empty() -> None:
    assert Account().balance() == 0


def test_adds_deposits() -> None:
    account = Account()
    account.deposit(30)
    account.deposit(1)
    assert account.balance() == 31


def test_withdraws_everything() -> None:
    account = Account()
    account.deposit(30)
    account.withdraw(30)
    assert account.balance() == 0

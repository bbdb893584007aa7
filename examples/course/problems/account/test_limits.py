import pytest

from account import Account


def test_refuses_an_overdraft() -> None:
    account = Account()
    account.deposit(4711)
    with pytest.raises(ValueError):
        account.withdraw(4712)
    assert account.balance() == 4711


def test_refuses_amounts_below_one() -> None:
    account = Account()
    account.deposit(4711)
    for change in (account.deposit, account.withdraw):
        for amount in (0, -1):
            with pytest.raises(ValueError):
                change(amount)

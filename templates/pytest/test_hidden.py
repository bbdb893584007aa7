import pytest

from stack import Stack


def test_refuses_to_pop_nothing():
    with pytest.raises(IndexError):
        Stack().pop()


def test_keeps_stacks_apart():
    one, other = Stack(), Stack()
    one.push(1)
    assert other.size() == 0

import pytest

from stack import Stack


def test_starts_empty():
    assert Stack().size() == 0


def test_pops_the_newest():
    stack = Stack()
    stack.push(1)
    stack.push(2)
    assert stack.pop() == 2
    assert stack.size() == 1


def test_refuses_to_pop_nothing():
    with pytest.raises(IndexError):
        Stack().pop()

"""Remembers pyshacl's answers, because a site's pages put the same small questions again and again."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Sequence
from threading import Lock
from typing import Generic, TypeVar

_Question = TypeVar("_Question", bound=Hashable)
_Answer = TypeVar("_Answer")


class Memory(Generic[_Question, _Answer]):
    """The most recently used answers. Threads may share it.

    An answer must follow from its question alone, and so can hold nothing of another page.
    """

    def __init__(self, size: int, is_small: Callable[[_Question], bool] = lambda question: True) -> None:
        """A question that is not small is answered and not kept, so that `size` bounds the bytes too."""
        self._size = size
        self._is_small = is_small
        self._answers: OrderedDict[_Question, _Answer] = OrderedDict()
        self._lock = Lock()

    def answers(
        self, questions: Iterable[_Question], ask: Callable[[list[_Question]], Sequence[_Answer]]
    ) -> dict[_Question, _Answer]:
        """`ask` is called at most once, with the distinct new questions, and gives their answers in order."""
        distinct = dict.fromkeys(questions)
        with self._lock:
            answers = {question: self._answers[question] for question in distinct if question in self._answers}
            for question in answers:
                self._answers.move_to_end(question)
        if new := [question for question in distinct if question not in answers]:
            answers.update(zip(new, ask(new), strict=True))
            with self._lock:
                self._answers.update((question, answers[question]) for question in new if self._is_small(question))
                while len(self._answers) > self._size:
                    self._answers.popitem(last=False)
        return answers

    def clear(self) -> None:
        with self._lock:
            self._answers.clear()

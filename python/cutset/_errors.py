"""The errors that have no built-in counterpart.

Each error from the engine has `advice`: for each way out that its message offers, a dict of the
keywords to add to the call.
"""

from typing import Any


class ParseError(ValueError):
    """A file's content is wrong. The message names the file, the line and the cause."""

    file: str
    line: int | None
    advice: list[dict[str, Any]]


class InvalidEdge(ValueError):
    """One edge of a list, or one stored entry of a matrix, is wrong. `edge` counts from 0."""

    edge: int
    advice: list[dict[str, Any]]

    def at(self, place: str) -> "InvalidEdge":
        """Says in the message which edge that is."""
        self.args = (f"{place}: {self}",)
        return self


class NotConverged(RuntimeError):
    """The eigensolver did not reach the accuracy that was asked for."""


def question(message: str, *advice: dict[str, Any]) -> ValueError:
    """For an input that could be read in several ways, each with its keywords."""
    error = ValueError(message)
    error.__dict__["advice"] = list(advice)
    return error

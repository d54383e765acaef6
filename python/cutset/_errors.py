"""The errors that have no built-in counterpart."""


class ParseError(ValueError):
    """A file's content is wrong. The message names the file, the line and the cause."""


class NotConverged(RuntimeError):
    """The eigensolver did not reach the accuracy that was asked for."""

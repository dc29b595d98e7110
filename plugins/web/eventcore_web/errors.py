"""Refusals that have an HTTP status of their own. eventcore's errors all have the status 422."""

import errno
import sqlite3

from starlette.exceptions import HTTPException

from eventcore import say
from eventcore_web.words import PageWord


class NotFound(HTTPException):
    """The address names something that does not exist."""

    def __init__(self, what: str) -> None:
        super().__init__(404, say("There is no such {what}.", what=PageWord(what)))


class Stale(HTTPException):
    """A form was sent twice, or came from a page that the game has left behind."""

    def __init__(self) -> None:
        super().__init__(
            409, say("The game has moved on since that page was shown, so nothing was changed.")
        )


class StorageFailed(HTTPException):
    """The data file or the temporary folder cannot be written."""

    def __init__(self, error: sqlite3.OperationalError | OSError) -> None:
        cause = error.errno if isinstance(error, OSError) else error.sqlite_errorname
        if cause in (errno.ENOSPC, "SQLITE_FULL"):
            message = say(
                "The server's disk is full, so nothing was changed. Once there is room, try again."
            )
        elif str(cause).startswith("SQLITE_BUSY"):
            message = say(
                "Another program is writing to the server's data file, so nothing was changed. "
                "Once it has finished, try again."
            )
        else:
            message = say(
                "The server cannot use its files, so nothing was changed. "
                "Its disk may be full, unplugged or read-only."
            )
        super().__init__(503, message)

"""The one way in which a service says no. Pages and sockets each turn it into their own kind of answer."""

from http import HTTPStatus

from games.models import Match


class Refused(Exception):
    def __init__(
        self,
        code: str,
        message: str,
        status: int = HTTPStatus.CONFLICT,
        *,
        match: Match | None = None,
        retry_after_s: int | None = None,
        wait_at: str = "",
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.status = status
        # The match that the person may still go and look at.
        self.match = match
        self.retry_after_s = retry_after_s
        # The page that will open if somebody lets them in.
        self.wait_at = wait_at

from typing import Any, Self

import psycopg


class Connection(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        connection = super().connect(*args, **kwargs)
        # A frozen process must not keep its matches' rows locked against the process that takes them over.
        # This could be a start-up option, but PgBouncer refuses those.
        connection.execute("SET idle_in_transaction_session_timeout = '4s'")
        return connection

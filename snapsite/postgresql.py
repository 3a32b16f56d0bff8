from typing import Any

import psycopg


class Connection(psycopg.Connection[Any]):
    def set_autocommit(self, value: bool) -> None:
        """Django begins each transaction by turning it off."""
        super().set_autocommit(value)
        if not value:
            # A frozen process must not keep its matches' rows locked against the process that takes them over.
            # PgBouncer refuses this as a start-up option, and may give each transaction another session.
            self.execute("SET LOCAL idle_in_transaction_session_timeout = '4s'")

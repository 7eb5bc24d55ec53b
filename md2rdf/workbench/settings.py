"""How the server was started."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    store: str | None = None
    is_local: bool = True
    """Whether only this machine can connect."""
    host_names: frozenset[str] = frozenset()
    allow_fetch: bool = False
    query_timeout: float = 10
    ignore_robots: bool = False
    largest_body: int = 16_000_000

    @property
    def fetches(self) -> bool:
        return self.is_local or self.allow_fetch

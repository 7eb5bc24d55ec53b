"""How to run a user's shapes. Kept apart from what runs them, which loads pyshacl."""

from dataclasses import dataclass

from md2rdf.core.errors import UsageError
from md2rdf.validation.shacl.time_limit import SHAPE_SECONDS


@dataclass(frozen=True)
class ShapeOptions:
    ignored_terms: frozenset[str] = frozenset()
    """The misspelt SHACL terms to do without, where they would have the shapes refused."""
    declared_profiles: bool = False
    """Whether a thing that names a shape with `dct:conformsTo` is validated by that shape alone."""
    seconds: float = SHAPE_SECONDS
    """The processor time that one shape may take on one page."""

    def __post_init__(self) -> None:
        if not self.seconds > 0:
            raise UsageError("the time limit for a shape must be above 0")


DEFAULT_SHAPE_OPTIONS = ShapeOptions()

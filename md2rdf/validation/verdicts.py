"""Whether each thing on a page has what Google requires for a rich result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from md2rdf.core.spans import Span

DISCLAIMER = "Checked against Google's documentation of September 2026. Passing does not promise a rich result."


@dataclass(frozen=True)
class Verdict:
    """How one thing stands for one feature."""

    type: str
    name: str | None
    """Its name or title. A rating or a review has that of what it is about."""
    id: str | None
    line: int | None
    span: Span | None
    """Where the thing gives its type."""
    missing_required: tuple[str, ...]
    """Why it is not ready: what it lacks, such as `image on Product` or `a price above zero on Offer`."""
    missing_recommended: tuple[str, ...]

    @property
    def ready(self) -> bool:
        """Whether a search engine that repairs nothing would find every required value present and usable."""
        return not self.missing_required


@dataclass(frozen=True)
class Feature:
    """A kind of rich result that the page's things ask for, and what they lack for it between them."""

    name: str
    missing_required: tuple[str, ...]
    missing_recommended: tuple[str, ...]
    verdicts: tuple[Verdict, ...] = ()
    """One for each thing, in page order."""

    @property
    def ready(self) -> bool:
        """Whether every one of its things is ready."""
        return not self.missing_required


def features_of(verdicts: Mapping[str, Sequence[Verdict]]) -> list[Feature]:
    """`verdicts` are by the feature's name."""
    return [_feature(name, verdicts[name]) for name in sorted(verdicts)]


def _feature(name: str, verdicts: Sequence[Verdict]) -> Feature:
    return Feature(
        name,
        tuple(sorted({need for verdict in verdicts for need in verdict.missing_required})),
        tuple(sorted({need for verdict in verdicts for need in verdict.missing_recommended})),
        tuple(sorted(verdicts, key=lambda verdict: verdict.span or ())),
    )

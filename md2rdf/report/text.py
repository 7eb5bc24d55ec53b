"""The report as a compiler would give it."""

from collections.abc import Iterator

from rich.cells import cell_len

from md2rdf.audit.causes import Cause, Example
from md2rdf.audit.entries import RENDERED_NOTE, Entry
from md2rdf.audit.summary import Summary
from md2rdf.core.findings import Finding, with_hint
from md2rdf.core.wording import counted, printable
from md2rdf.report.recommendations import with_recommendations_joined
from md2rdf.report.writer import Writer, place, readiness, related_place, styled, thing_named
from md2rdf.validation.verdicts import DISCLAIMER, Feature

_MOST_CAUSES = 20
_MOST_READY_THINGS = 5
_INDENT = " " * 9


class TextWriter(Writer):
    def add(self, entry: Entry) -> None:
        if self._only_summary:
            return
        name = printable(entry.name)
        if entry.rendered and entry.findings:
            self._write(f"{name}: {RENDERED_NOTE}\n\n")
        for finding in with_recommendations_joined(filter(self._is_shown, entry.findings)):
            self._write(self._finding(name, finding, entry))
        if entry.features and (entry.findings or not entry.is_baselined):
            self._write(self._styled(f"Rich results for {name}", "bold") + "\n")
            self._write("".join(f"{line}\n" for feature in entry.features for line in self._feature(feature)) + "\n")

    def _finding(self, name: str, finding: Finding, entry: Entry) -> str:
        label = self._styled(f"{finding.severity}[{finding.code}]", finding.severity)
        lines = [f"{self._styled(place(name, finding), 'bold')}: {label}: {printable(finding.message)}"]
        gutter = " " * max(4, len(str(finding.span and finding.span.line)))
        if (excerpt := entry.excerpt(finding)) and finding.span:
            carets = self._styled("^" * max(1, cell_len(excerpt.marked)), finding.severity)
            lines.append(f"{self._styled(f'{finding.span.line:>4} |', 'faint')} {''.join(excerpt)}")
            lines.append(f"{gutter} {self._styled('|', 'faint')} {' ' * cell_len(excerpt.before)}{carets}")
        notes = [f"see {related_place(name, each)}" for each in finding.related]
        if finding.hint:
            notes.append(f"hint: {printable(finding.hint)}")
        if finding.suggestion:
            notes.append(f"try: {self._styled(printable(finding.suggestion), 'good')}")
        lines += [f"{gutter} {self._styled('=', 'faint')} {note}" for note in notes]
        return "\n".join(lines) + "\n\n"

    def _feature(self, feature: Feature) -> Iterator[str]:
        verdicts = feature.verdicts
        ready = [verdict for verdict in verdicts if verdict.ready]
        tone = "good" if feature.ready else "error"
        if len(verdicts) <= 1:
            thing = f" ({printable(thing_named(verdicts[0]))})" if verdicts else ""
            yield f"  {feature.name}: {self._styled(printable(readiness(feature)), tone)}{thing}"
            return
        yield f"  {feature.name}: {self._styled(f'{len(ready):,} of {len(verdicts):,} things are ready', tone)}"
        for verdict in verdicts:
            if not verdict.ready or len(ready) <= _MOST_READY_THINGS:
                verdict_text = self._styled(printable(readiness(verdict)), "good" if verdict.ready else "error")
                yield f"    {printable(thing_named(verdict))}: {verdict_text}"

    def finish(self, summary: Summary) -> None:
        causes = self._shown_causes(summary)
        # A single page's findings were all printed above, so its causes need no examples.
        in_full = self._only_summary or summary.pages > 1
        shown = causes if self._only_summary or not in_full else causes[:_MOST_CAUSES]
        lines = [self._styled(summary.sentence(), "bold")]
        for cause in shown:
            lines += self._cause(cause, in_full)
        if len(shown) < len(causes):
            lines.append(f"{_INDENT}and {counted(len(causes) - len(shown), 'more cause')}; --summary lists them all")
        if folded := self._folded_notes(summary):
            lines.append(f"{printable(folded)}; --notes lists them")
        if in_full and not summary.baseline:
            lines += self._features(summary)
        lines += summary.remarks()
        if causes:
            lines.append(self._styled(f"For the reason and an example: md2rdf explain {causes[0].key.code}", "faint"))
        if summary.features:
            lines.append(self._styled(DISCLAIMER, "faint"))
        self._write("\n".join(lines) + "\n")

    def _cause(self, cause: Cause, in_full: bool) -> Iterator[str]:
        key = cause.key
        severity = self._styled(f"{key.severity:<7}", key.severity)
        about = ", ".join(filter(None, [key.subject(), f"on {cause.reach()}" if in_full else "", cause.source()]))
        yield f"{cause.findings:>7,}  {severity}  {key.code}  {printable(about)}".rstrip()
        if cost := cause.cost():
            yield _INDENT + self._styled(cost, "error")
        if in_full:
            yield from self._examples(cause.message, cause.own_examples())
            for example in cause.other_kinds():
                yield from self._examples(f"also: {example.finding.message}", [example])

    def _examples(self, message: str, examples: list[Example]) -> Iterator[str]:
        first = examples[0].finding
        suggestion = f"; try: {self._styled(printable(first.suggestion), 'good')}" if first.suggestion else ""
        yield f"{_INDENT}{printable(with_hint(message, first.hint))}{suggestion}"
        for example in examples:
            yield _INDENT + self._styled(printable(place(example.page, example.finding)), "faint")

    def _features(self, summary: Summary) -> Iterator[str]:
        if summary.features:
            yield self._styled("Rich results", "bold")
        for name, tally in summary.ranked_features():
            line = f"  {name}: ready on {tally.ready:,} of {counted(tally.ready + tally.not_ready, 'page')}"
            if reason := tally.commonest_reason():
                line += f"; most often lacking: {printable(reason[0])} ({counted(reason[1], 'page')})"
            yield line

    def _styled(self, text: str, style: str) -> str:
        return styled(text, style, self._colour)

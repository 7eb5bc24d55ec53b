"""What fails a run, for each choice of `--fail-on`."""

FAILING = {"error": ("error",), "warning": ("error", "warning"), "never": ()}
"""The severities that fail `validate`."""
FAILING_CHANGES = {"change": ("lost", "changed", "gained"), "lost": ("lost",), "never": ()}
"""The kinds of change that fail `diff`."""

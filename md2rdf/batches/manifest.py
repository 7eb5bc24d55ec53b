"""What manifest.json says of a batch's options. The keys are part of the stored format, whatever `Options` becomes."""

import json
from typing import Any

from md2rdf.core.options import Options

# Keys that the first folders lack. Each is written only where it differs from this.
_DEFAULTS: dict[str, Any] = {"format": None, "canonical": False}
_WITHOUT_EFFECT = ("places",)


def stored_options(options: Options, validate: bool) -> dict[str, Any]:
    limits = options.limits
    later = {name: getattr(options, name, default) for name, default in _DEFAULTS.items()}
    stored = {
        "mode": options.mode,
        "syntaxes": options.syntaxes,
        "parser": options.parser,
        "encoding": options.encoding,
        "registry": options.registry,
        "contexts": options.contexts,
        "limits": {"input_size": limits.input_size, "depth": limits.depth, "output_size": limits.output_size},
        "provenance": options.provenance,
        "merge": options.merge,
        "validate": validate,
        **{name: value for name, value in later.items() if value != _DEFAULTS[name]},
    }
    return dict(json.loads(json.dumps(stored)))


def changed_options(earlier: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
    """The earlier value of each option that differs."""
    earlier, now = _DEFAULTS | earlier, _DEFAULTS | now
    return {name: value for name, value in earlier.items() if name not in _WITHOUT_EFFECT and now.get(name) != value}

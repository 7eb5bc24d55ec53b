"""Which kind of value answers each rule."""

from md2rdf.core.findings import Rule
from md2rdf.core.rules import values as rules
from md2rdf.core.rules.page import BAD_URL
from md2rdf.values import booleans, currencies, dates, durations, members, numbers, prices, texts, urls
from md2rdf.values.ranges import Range, range_of
from md2rdf.values.written import Mend, Written


def value_meant(rule: Rule, predicate: str, written: Written) -> Mend | None:
    """What to write in the place of a value that breaks the rule."""
    expected = range_of(predicate)
    mend = _mend(rule, expected, texts.bare(written)) if expected else None
    return mend if mend and mend.text != written.text else None


def _mend(rule: Rule, expected: Range, written: Written) -> Mend | None:
    match rule.code:
        case rules.BAD_DATE.code:
            date = dates.mend(written) if expected.types & {"Date", "DateTime"} else None
            return date or (dates.mend(written, time_only=True) if "Time" in expected.types else None)
        case rules.BAD_DURATION.code:
            return durations.mend(written)
        case rules.BAD_NUMBER.code | rules.DECIMAL_COMMA.code:
            return numbers.mend(written, expected)
        case rules.BAD_PRICE.code:
            return prices.mend(written)
        case rules.BAD_CURRENCY.code:
            return currencies.mend(written)
        case rules.BAD_BOOLEAN.code:
            return booleans.mend(written)
        case rules.BAD_ENUMERATION.code:
            return members.mend(written, expected)
        case BAD_URL.code:
            return urls.mend(written)
    return None

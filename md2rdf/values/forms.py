"""The legal form of each of Schema.org's datatypes, for the shapes."""

from md2rdf.values import booleans, dates, durations, numbers, urls
from md2rdf.values.members import form as members

__all__ = ["FORMS", "WEB_URL", "members"]

FORMS = {
    "Date": dates.FORM,
    "DateTime": dates.DATE_TIME_FORM,
    "Time": dates.TIME_FORM,
    "Duration": durations.FORM,
    "Integer": numbers.INTEGER_FORM,
    "Number": numbers.FORM,
    "Boolean": booleans.FORM,
    "URL": urls.FORM,
}
WEB_URL = urls.WEB_FORM

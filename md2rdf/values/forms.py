"""The legal form of each of Schema.org's datatypes, for the shapes."""

from md2rdf.values import booleans, dates, durations, numbers, urls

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

"""What Google's rich results require and recommend."""

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import json_ld

_VIDEO = '"@type": "VideoObject", "name": "Tides", "thumbnailUrl": "/tides.jpg"'
_ARTICLE = '"@type": "Article", "author": "The desk", "headline": "Frost", "datePublished": "2024-04-29"'
MISSING_REQUIRED = Rule(
    "missing-required",
    "error",
    "Under --profile rich-results: Google's documentation requires this for the feature.",
    wrong=json_ld(_VIDEO),
    right=json_ld(_VIDEO + ', "uploadDate": "2024-04-29"'),
)
MISSING_RECOMMENDED = Rule(
    "missing-recommended",
    "warning",
    "Under --profile rich-results: Google's documentation recommends these for the feature. Give those that apply.",
    wrong=json_ld(_ARTICLE),
    right=json_ld(_ARTICLE + ',\n "dateModified": "2024-05-01", "image": "/frost.jpg"'),
)

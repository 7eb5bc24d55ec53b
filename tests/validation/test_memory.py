"""A page is freed as soon as it has been validated. Left to the cycle collector, pages pile up and slow it down."""

import gc

import pytest

import md2rdf
from md2rdf.rdf.terms import Statement
from md2rdf.validation.shacl.cache import result_cache
from tests.support import script

PAGE = script({"@type": "Product", "nmae": "Kettle", "offers": {"@type": "Offer", "price": "$5"}})


@pytest.mark.parametrize("profile", ["schemaorg", "rich-results"])
def test_no_cycle_holds_a_validated_page(profile):
    def statements_in_memory():
        return sum(type(each) is Statement for each in gc.get_objects())

    md2rdf.validate(md2rdf.extract(PAGE), profile)
    result_cache.clear()
    gc.collect()
    gc.disable()
    try:
        before = statements_in_memory()
        assert md2rdf.validate(md2rdf.extract(PAGE), profile).findings
        assert statements_in_memory() == before
    finally:
        gc.enable()

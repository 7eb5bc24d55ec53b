import pytest

from md2rdf.pages.options import checked_options, with_open_graph

USUAL = ("microdata", "json-ld", "rdfa")


def test_open_graph_is_added_where_no_syntaxes_were_named():
    options = checked_options()
    assert (options.syntaxes, options.syntaxes_named) == (USUAL, False)
    assert with_open_graph(options).syntaxes == (*USUAL, "opengraph")


@pytest.mark.parametrize("named", [USUAL, ("json-ld",)])
def test_named_syntaxes_are_left_alone_even_if_they_are_the_default_ones(named):
    options = checked_options(syntaxes=named)
    assert options.syntaxes_named
    assert with_open_graph(options).syntaxes == named

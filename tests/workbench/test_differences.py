import random

import pytest

from md2rdf.core.spans import Edit
from md2rdf.fixes.apply import apply_edits
from md2rdf.workbench.differences import differences

ROWS = "".join(f'<li class="shelf"><a href="/{number}">Shelf {number}</a></li>' for number in range(5000))


def test_the_edits_lead_from_any_text_to_any_other():
    chance = random.Random(1)
    for _ in range(2000):
        old, new = ("".join(chance.choices("ab\n😀", k=chance.randrange(60))) for _ in range(2))
        assert apply_edits(old, None, list(differences(old, new))) == new


def test_many_small_changes_in_repeated_markup_stay_small():
    new = ROWS.replace("00</a>", "00!</a>")
    edits = list(differences(ROWS, new))
    assert [(edit.end - edit.start, edit.text) for edit in edits] == [(0, "!")] * 49


@pytest.mark.parametrize("is_added", [True, False])
def test_a_long_block_is_found_between_small_changes(is_added):
    short, long = f"a{ROWS[:900]}{ROWS[-900:]}b", f"A{ROWS[:900]}{'#' * 50_000}{ROWS[-900:]}B"
    edits = list(differences(short, long) if is_added else differences(long, short))
    assert edits[1:-1] == [Edit(901, 901, "#" * 50_000) if is_added else Edit(901, 50_901, "")]

import json

import md2rdf
from md2rdf.sources.shards import RECORD
from tests.support import EXAMPLES


def test_resuming_says_which_shards_have_rows_from_an_earlier_release(tmp_path):
    def notes():
        return md2rdf.batch(EXAMPLES, output=tmp_path, table="Recipe")["table"]["notes"]

    assert notes() == []
    [path] = tmp_path.glob(RECORD.format("*"))
    record = json.loads(path.read_text())
    record.pop("rows_version", None)  # as the last release wrote it
    path.write_text(json.dumps(record))
    [quads] = tmp_path.glob("*.nq.gz")
    for _ in range(2):
        [note] = notes()
        assert ("an earlier release" in note, quads.name in note) == (True, True)
    quads.unlink()
    assert notes() == []

"""Generates the vocabulary tables and shapes/schemaorg.ttl: python -m md2rdf.generate FOLDER RELEASE

FOLDER holds schemaorg-current-https.ttl and schemaorgcontext.jsonld from a Schema.org release. The other files in
shapes/ are edited directly. Schema.org's official shapes are not used: they fail valid pages and miss misspellings.
"""

import argparse
from pathlib import Path

from md2rdf import vocab
from md2rdf.generate.tables import context_table, meanings_table, table_text, vocabulary_table
from md2rdf.validation.schemaorg.generated_shapes import schemaorg_shapes
from md2rdf.validation.shipped_shapes import SHAPES_FOLDER
from md2rdf.vocab.schemaorg import Vocabulary


def generated_files(folder: Path, release: str) -> dict[Path, str]:
    tables = Path(vocab.__file__).parent
    turtle_file = folder / "schemaorg-current-https.ttl"
    table = vocabulary_table(turtle_file, release)
    return {
        tables / "context.json": table_text(context_table(folder / "schemaorgcontext.jsonld")),
        tables / "schemaorg.json": table_text(table),
        tables / "meanings.json": table_text(meanings_table(turtle_file)),
        SHAPES_FOLDER / "schemaorg.ttl": schemaorg_shapes(Vocabulary(table)),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("release", help="its number, such as 30.0")
    arguments = parser.parse_args()
    for path, text in generated_files(arguments.folder, arguments.release).items():
        path.write_text(text, encoding="utf-8")

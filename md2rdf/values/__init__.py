"""One module for each kind of value, with its legal `FORM`, its lenient `read` and its `mend`.

A form is written in the part of regular expressions that all SHACL engines share. Text that could mean two things is
not read. A language may settle such text, but never unsettles any: `clean` drops language tags, and cleaning twice must
change nothing.
"""

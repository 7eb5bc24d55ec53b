"""One module for each kind of value, with its legal `FORM`, its lenient `read` and its `mend`.

A form is written in the part of regular expressions that all SHACL engines share. Text that could mean two things is
not read. Cleaning twice must change nothing, so text that only its language makes unreadable keeps its language tag.
"""

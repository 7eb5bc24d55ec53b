"""One module for each kind of value: dates, prices, URLs and so on.

Each has `FORM`, the pattern of its legal text; `read`, which reads text leniently for `clean` mode; and `suggest`,
which gives legal text for a finding's fix. A form uses only the regular expressions that all SHACL engines share.

Text that could mean two things is not read. Cleaning twice must change nothing, so text that is unreadable only because
of its language keeps its language tag.
"""

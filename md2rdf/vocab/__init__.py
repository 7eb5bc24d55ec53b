"""Schema.org as compact tables. The data is CC BY-SA 3.0: see LICENSE in this folder."""

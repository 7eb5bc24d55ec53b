"""Which things, on which pages, are one entity, and why. `mentions.py` reads each page, and `linker.py` joins them."""

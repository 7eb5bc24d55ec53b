"""Every kind of finding, by the part of a page that it is about. Codes are stable."""

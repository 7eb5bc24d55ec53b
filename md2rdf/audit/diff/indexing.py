"""Whether a page left the search index between two releases. Its markup then earns nothing, however good it is."""

from collections.abc import Iterator

from md2rdf.audit.diff.changes import Change, ChangedValue, ChangeKey, ChangeKind
from md2rdf.audit.diff.own_urls import SINGLE_PAGE_URL, OwnUrls, ends_with_path, is_address_known
from md2rdf.audit.diff.snapshots import Snapshot
from md2rdf.core.page_urls import path_key


def indexing_changes(old: Snapshot, new: Snapshot, urls: OwnUrls) -> Iterator[Change]:
    was, now = _noindex_source(old), _noindex_source(new)
    if now and not was:
        yield Change(ChangeKey("lost", "indexing", property="noindex"), new=now)
    # A file has no headers, so it does not show that a header was taken away.
    elif was and not now and not (old.has_noindex_header and new.has_noindex_header is None):
        yield Change(ChangeKey("gained", "indexing", property="noindex"), old=was)

    old_link, new_link = (ChangedValue(urls.relative(url)) if url else None for url in (old.canonical, new.canonical))
    if old_link != new_link and (kind := _canonical_change(old, new)):
        yield Change(ChangeKey(kind, "indexing", property="canonical"), old_link, new_link)


def _noindex_source(page: Snapshot) -> ChangedValue | None:
    if page.has_noindex_tag:
        return ChangedValue("noindex in a robots meta tag", is_page_text=False)
    return ChangedValue("noindex in X-Robots-Tag", is_page_text=False) if page.has_noindex_header else None


def _canonical_change(old: Snapshot, new: Snapshot) -> ChangeKind | None:
    """None where the two links differ, but both leave the page standing for itself."""
    pointed_away, points_away = _points_away(old), _points_away(new)
    if points_away:
        return "changed" if pointed_away and not _points_home(new) else "lost"
    if pointed_away:
        return "gained"
    is_uncertain = not (is_address_known(old.url) and is_address_known(new.url))
    return "changed" if is_uncertain and old.canonical and new.canonical else None


def _points_away(page: Snapshot) -> bool:
    """Whether its canonical link names another page. Without a known address, only a link to a home page shows it."""
    if not page.canonical:
        return False
    if not is_address_known(page.url):
        return page.url == SINGLE_PAGE_URL and _points_home(page) and bool(page.path.same_page_key)
    own = path_key(page.url)
    return path_key(page.canonical) != own and not ends_with_path(page.canonical, own)


def _points_home(page: Snapshot) -> bool:
    return page.canonical is not None and not path_key(page.canonical)

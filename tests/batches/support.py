import gzip

from tests.support import item, meta, warc


def quads(folder):
    return sorted(
        gzip.decompress(b"".join(shard.read_bytes() for shard in folder.glob("*.nq.gz"))).decode().splitlines()
    )


def crawl(folder, files, pages):
    folder.mkdir()
    for file in range(files):
        html = item("Offer", "".join(meta("name", n) for n in range(20)))
        (folder / f"{file}.warc.gz").write_bytes(warc((f"https://h{file}.example/{n}", html) for n in range(pages)))
    return folder


def names(folder):
    return sorted(line.split('"')[1] for line in quads(folder) if "/name>" in line)


def product(name, more=""):
    return item("Product", meta("name", name) + more)


def times(folder, pattern="*.nq.gz"):
    return {path.name: path.stat().st_mtime_ns for path in folder.glob(pattern)}

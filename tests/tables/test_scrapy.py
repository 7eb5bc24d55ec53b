import json
import re
import subprocess
import sys
import textwrap

from tests.site import Site
from tests.support import EXAMPLES, ROOT


def test_the_callback_in_the_docs(tmp_path):
    guide = (ROOT / "docs/guides/tables.md").read_text("utf-8")
    [callback] = re.findall(r"```python\n(def parse.*?)```", guide, re.DOTALL)
    with Site() as site:
        kettle = site.add("/kettle", (EXAMPLES / "product.html").read_bytes())
        start = site.add("/", '<a href="/kettle">Kettle</a>')
        head = f"import md2rdf, scrapy\nclass Shop(scrapy.Spider):\n    name, start_urls = 'shop', [{start!r}]\n"
        (tmp_path / "shop.py").write_text(head + textwrap.indent(callback, "    "))
        options = ["-o", tmp_path / "items.json", "-s", "TELNETCONSOLE_ENABLED=0", "-s", "HTTPPROXY_ENABLED=0"]
        subprocess.run([sys.executable, "-m", "scrapy", "runspider", tmp_path / "shop.py", *options], check=True)
    items = json.loads((tmp_path / "items.json").read_bytes())
    assert items == [{"url": kettle, "name": "Copper kettle", "price": "49.90"}]

"""The manual's pages, and the examples and links on them."""

import re
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


@cache
def tokens(page):
    """The page's blocks, and the spans inside them."""
    blocks = MarkdownIt().enable("table").parse(page.read_text("utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def examples(page, *languages):
    return [each for each in tokens(page) if each.type == "fence" and each.info in languages]


def save_named_files(page):
    """Write out each example whose first line is a comment that names its file."""
    for example in examples(page, "yaml", "python"):
        if named := re.match(r"# ([\w/]+\.\w+)\n", example.content):
            Path(named[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(named[1]).write_text(example.content, "utf-8")


def links(page):
    targets = (each.attrGet("href") or each.attrGet("src") for each in tokens(page))
    return [target for target in targets if target and "://" not in target]


def anchors(page):
    """As GitHub derives them from headings."""
    found = tokens(page)
    titles = (found[at + 1].content for at, each in enumerate(found) if each.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}

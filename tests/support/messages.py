"""Every message of the product, as Babel finds them."""

from functools import cache
from pathlib import Path

from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

TOP = Path(__file__).parents[2]
KEYWORDS = DEFAULT_KEYWORDS | {"Message": None, "Plural": (1, 2)}


@cache
def extracted():
    """Each message's text, or its singular and plural."""
    sources = ("minesweeper", "**.py", "python"), ("templates", "**.html", "jinja2")
    return {
        message
        for folder, pattern, method in sources
        for _, _, message, _, _ in extract_from_dir(
            TOP / folder, [(pattern, method)], {pattern: {"silent": "false"}}, KEYWORDS
        )
    }

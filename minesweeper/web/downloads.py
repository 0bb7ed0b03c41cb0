"""Tables for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable
from functools import cache
from itertools import chain

from babel.dates import get_month_names
from werkzeug import Response

from minesweeper.web.words.catalogue import LANGUAGES

_TRUTHS = "true", "false", "wahr", "falsch", "verdadero", "falso", "истина", "ложь"


def csv_file(
    name: str, columns: list[str], rows: Iterable[Iterable[object]], *, has_names: bool = False
) -> Response:
    """Return a table as a file to save.

    With `has_names`, text is quoted, and a byte order mark tells Excel that the file is UTF-8.
    """
    text = io.StringIO()
    text.write("\ufeff" * has_names)
    writer = csv.writer(text)
    writer.writerow(columns)
    if has_names:
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(rows)
    attachment = {"Content-Disposition": f"attachment; filename=minesweeper-{name}.csv"}
    return Response(text.getvalue(), 200, attachment, "text/csv")


def as_text(name: str) -> str:
    """Put an apostrophe before a name that could pass for a formula, number, date or truth value.

    >>> [as_text(it) for it in ("Ann 2", "=1+1", "007", "May 4", "May", "True")]
    ['Ann 2', "'=1+1", "'007", "'May 4", 'May', "'True"]
    """
    word = re.match(r"([^\W\d_]+)[\W_]*\d", name.casefold())
    is_date = word and len(word[1]) >= 3 and any(it.startswith(word[1]) for it in _months())
    is_text = name[:1].isalpha() and not is_date and name.casefold() not in _TRUTHS
    return name if is_text else f"'{name}"


@cache
def _months() -> list[str]:
    names = (get_month_names(context="stand-alone", locale=it).values() for it in LANGUAGES)
    return [it.casefold() for it in chain(*names)]

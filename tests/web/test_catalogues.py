"""Each catalogue is whole, current, and safe to put into a page."""

import re
from gettext import c2py

import pytest

from minesweeper.web.words.catalogue import LANGUAGES
from scripts.catalogues import MINE, is_translated, read, template

BLANK = re.compile(r"%\(\w+\)s")
TAG = re.compile(r"</?\w[^>]*>")
# These would break an attribute, a tag or a format.
SYNTAX = re.compile(r"""["'<>&{}]|%(?!\(\w+\)s)""")


@pytest.fixture(scope="module", params=LANGUAGES)
def catalogue(request):
    return read(request.param)


def keys(catalogue):
    return {(it.context, it.id) for it in catalogue if it.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def syntax(text):
    return sorted(TAG.findall(text)), set(SYNTAX.findall(TAG.sub("", text).replace("%%", "")))


def faults(message, plural_forms):
    """`plural_forms` has, for each form, the counts that take it."""
    english, translated = forms(message.id), forms(message.string)
    if not is_translated(message):
        yield "not translated"
    if len(translated) != (len(plural_forms) if message.pluralizable else 1):
        yield "wrong number of plural forms"
    blanks = set(BLANK.findall("".join(english)))
    for text, counts in zip(translated, plural_forms, strict=False):
        # "One mine" may stand for "1 mine", but not in a form that 21 takes too.
        spared = {"%(num)s"} if message.pluralizable and counts == [1] else set()
        if not blanks - spared <= set(BLANK.findall(text)) <= blanks:
            yield "placeholders differ"
        (tags, signs), (wanted, allowed) = syntax(text), syntax(english[-1])
        if tags != wanted or not signs <= allowed:
            yield "markup differs"


def test_no_message_is_missing_or_stale(catalogue):
    advice = "Run scripts/catalogues.py."
    assert keys(catalogue) ^ keys(template(catalogue.locale_identifier)) == set(), advice


def test_every_message_is_translated_with_its_placeholders_and_markup(catalogue):
    form_of = c2py(catalogue.plural_expr)
    counts = [[n for n in range(200) if form_of(n) == it] for it in range(catalogue.num_plurals)]
    assert [(it.id, fault) for it in catalogue if it.id for fault in faults(it, counts)] == []


def test_space_leaves_no_mine_in_english():
    assert [it.id for it in read("en") if it.id and MINE.search(str(it.string))] == []


def test_no_article_stands_before_a_blank():
    """It cannot know whether the number will be "a 5" or "an 8"."""
    texts = [text for it in template("de") for text in forms(it.id)]
    assert [it for it in texts if re.search(r"\b[Aa]n? (<\w+>)?%\(", it)] == []


def test_chinese_has_full_width_punctuation():
    # A sign that stands alone is being named, as in "write . for a safe cell". So is ROW,COL.
    named = re.compile(r"(?<=[ \uff0c])[.?](?=[ \u3002\uff0c])|X,X|行,列|\.(?=[a-zA-Z0-9])")
    western = re.compile(r"[,.:;!?()]|[\u3001\u3002\uff01\uff0c\uff1a\uff1b\uff1f] (?!X$)")
    texts = [text for it in read("zh") if it.id for text in forms(it.string)]
    bare = {it: named.sub("X", BLANK.sub("X", TAG.sub("", it))) for it in texts}
    assert [it for it in texts if western.search(bare[it])] == []

"""Reading a change of a rating from a data.zip. Workers import this, so it imports no store."""

from minesweeper.formats.archive import Fields, wrong
from minesweeper.model.rating import LOWEST, SUBJECTS, Rating, RatingChange

MOST_POINTS = 5000
MOST_RESULTS = 10_000_000
LONGEST_EVENT = 1000


def read(text: str, latest: int) -> RatingChange:
    """Read one line of ratings.jsonl. Raises `ExplainedError` if wrong or dated after `latest`."""
    fields = Fields.parse(text)
    return RatingChange(
        fields.choice("subject", SUBJECTS),
        fields.get("event", str, lambda it: 0 < len(it) <= LONGEST_EVENT and it.isprintable()),
        fields.number("at", 0, latest),
        fields.number("number", 1, MOST_RESULTS),
        # A deviation of 0 would fix the rating for ever, as a bot's is.
        Rating(_decimal(fields, "mean", LOWEST), _decimal(fields, "deviation", 1)),
        fields.number("gain", -MOST_POINTS, MOST_POINTS),
    )


def _decimal(fields: Fields, name: str, least: int) -> float:
    value = fields.values.get(name)
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise wrong(name)
    if not least <= value <= MOST_POINTS:
        raise wrong(name)
    return float(value)

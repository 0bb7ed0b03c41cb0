from hypothesis import given
from hypothesis import strategies as st

from minesweeper.rules.stopwatch import MOST_GAPS, Stopwatch

SPANS = st.lists(st.tuples(st.integers(0, 60), st.integers(0, 60)), max_size=12)


def moments(spans):
    return len({moment for since, until in spans for moment in range(max(since, 10), until)})


@given(SPANS, SPANS)
def test_it_counts_each_moment_once_in_any_order(reported, assumed):
    watch = Stopwatch(latest=10)
    for span in reported:
        watch.count(*span)
    assert watch.reading(assumed) == moments(reported + assumed)
    assert watch.counted == moments(reported)


def test_only_the_latest_gaps_are_kept():
    watch = Stopwatch(latest=0)
    for n in range(100):
        watch.count(2 * n + 1, 2 * n + 2)
    watch.count(0, 200)
    assert watch.counted == 100 + MOST_GAPS

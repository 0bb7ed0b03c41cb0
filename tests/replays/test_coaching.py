"""What a review says could have been done better, and that it is true."""

from random import Random

import pytest

from minesweeper.play.replays.coaching.coaching import MOST_KEPT
from minesweeper.play.replays.coaching.moves import Kind
from minesweeper.play.replays.coaching.tips import Tip, Topic
from minesweeper.play.replays.review import Review, packed_review
from minesweeper.rules.layout import MINED, random_layout
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.rules.size import LEVELS
from minesweeper.rules.view import FLAG, HIDDEN, is_open
from minesweeper.solver import Pattern, odds
from minesweeper.web.replays import words
from minesweeper.web.replays.time_map import TimeMap
from tests.support.boards import layout_of

# Opening 0,0 shows the left of this, and the 1 at 1,1 proves the mine at 2,2.
#   . . . 1 #      . . . 1 *
#   . 1 1 2 #      . 1 1 2 1
#   . 1 # # #      . 1 * 1 .
#   1 2 # # #      1 2 1 2 1
#   # # # # #      * 1 . 1 *
NOOK = "....* ..... ..*.. ..... *...*"


def review_of(picture, script, *, shared=False, **options):
    """Review moves such as "flag:2,2+900/1": by default 400 ms after the last, and by seat 0."""
    layout, moves, clock = layout_of(picture), [], 0
    for word in script.split():
        word, _, seat = word.partition("/")
        word, _, wait = word.partition("+")
        name, _, place = word.partition(":")
        clock += int(wait or 400) if moves else 0
        moves.append((name, layout.size.cell(*map(int, place.split(","))), int(seat or 0), clock))
    minefield = Minefield.new(layout.size, layout, **options)
    return Review.unpack(layout.size, packed_review(minefield, moves[0][1], moves, shared=shared))


def remarks(*game, **options):
    return [(it.number, it.kind) for it in review_of(*game, **options).coaching.remarks]


def topics(review, with_mouse=True):
    return [it.topic for it in words.best_tips(review, with_mouse=with_mouse)]


@pytest.mark.parametrize(
    ("move", "kind"),
    [
        ("reveal:0,0", Kind.ALREADY_OPEN),
        ("flag:0,0", Kind.ALREADY_OPEN),
        ("reveal:2,2", Kind.FLAGGED),
        ("chord:3,3", Kind.NOT_A_NUMBER),
        ("chord:0,3", Kind.FLAGS_DIFFER),
        ("chord:1,1", Kind.NOTHING_LEFT),
    ],
)
def test_a_wasted_click_is_marked_with_its_cause(move, kind):
    assert remarks(NOOK, f"reveal:0,0 flag:2,2 {move}") == [(3, kind)]


def test_wasted_clicks_in_a_row_are_one_remark():
    [remark] = review_of(NOOK, f"reveal:0,0 flag:2,2 {'chord:0,3 ' * 3}").coaching.remarks
    assert (remark.number, remark.clicks) == (3, 3)


def test_a_click_on_what_an_opening_had_only_just_uncovered_is_not_faulted():
    assert remarks(NOOK, "reveal:0,0 reveal:1,1+200 flag:2,2") == []
    assert remarks(NOOK, "reveal:0,0 reveal:1,1+600 flag:2,2") == [(2, Kind.ALREADY_OPEN)]


def test_a_click_on_what_a_teammate_had_only_just_opened_is_not_faulted():
    game = "reveal:0,0 reveal:2,3/1 reveal:2,3+{}"
    assert remarks(NOOK, game.format(900), shared=True) == []
    assert remarks(NOOK, game.format(2000), shared=True) == [(3, Kind.ALREADY_OPEN)]


def test_the_idle_half_of_a_one_and_a_half_click_is_not_faulted():
    assert remarks(NOOK, "reveal:0,0 flag:2,2 chord:1,1+80") == []


@pytest.mark.parametrize("flag", ["flag", "auto-flag"])
def test_cells_opened_one_by_one_beside_a_flag_are_a_missed_chord(flag):
    review = review_of(NOOK, f"reveal:0,0 {flag}:2,2 reveal:2,3 reveal:3,2 reveal:3,3 reveal:1,4")
    [remark] = review.coaching.remarks
    assert (remark.number, remark.kind, remark.cell) == (4, Kind.MISSED_CHORD, 13)
    assert (remark.clicks, remark.enough, remark.safe) == (3, 1, [9, 17, 18])


def test_a_player_without_flags_is_not_told_to_chord():
    assert remarks(NOOK, "reveal:0,0 reveal:2,3 reveal:3,2 reveal:3,3 reveal:1,4 reveal:3,4") == []


def test_no_chord_is_suggested_on_a_flag_that_was_only_a_lucky_guess():
    assert remarks("*.. ... ..*", "reveal:0,1 flag:0,0 reveal:1,0 reveal:1,1 reveal:0,2") == []


def test_cells_that_different_players_opened_are_not_a_missed_chord():
    game = "reveal:0,0 flag:2,2 reveal:2,3 reveal:3,2+2000 reveal:3,3+2000/{}"
    assert remarks(NOOK, game.format(0), shared=True) == [(4, Kind.MISSED_CHORD)]
    assert remarks(NOOK, game.format(1), shared=True) == []


ROW = ".*.*."


def test_a_flag_that_no_chord_used_is_marked_unless_it_had_another_use():
    game = "reveal:0,0 {}:0,1 reveal:0,2 reveal:0,4"
    assert remarks(ROW, game.format("flag")) == [(2, Kind.UNUSED_FLAG)]
    assert remarks(ROW, game.format("auto-flag")) == []
    assert remarks(ROW, game.format("flag"), shared=True) == []
    assert remarks(ROW, "reveal:0,0 flag:0,1 flag:0,3", flag_win=True) == []


def test_in_a_lost_game_only_a_flag_that_could_no_longer_be_used_is_marked():
    game = "reveal:0,0 flag:0,1 reveal:0,2 {} reveal:0,7"
    assert remarks(".*.....*.*", game.format("")) == []
    assert remarks(".*.....*.*", game.format("reveal:0,3")) == [(2, Kind.UNUSED_FLAG)]


def test_a_chord_is_marked_only_if_it_and_its_flags_took_more_clicks_than_its_cells():
    [remark] = review_of(".*..*", "reveal:0,0 reveal:0,2 flag:0,1 chord:0,2").coaching.remarks
    assert (remark.number, remark.kind) == (4, Kind.COSTLY_CHORD)
    assert (remark.clicks, remark.enough) == (2, 1)
    assert remarks(NOOK, "reveal:0,0 reveal:2,3 flag:2,2 chord:2,3 reveal:4,2") == []


def random_game(rng):
    """Return the picture and script of a careless game that hits no mine, and its positions."""
    size = LEVELS["beginner"]
    layout = random_layout(size, 40, rng)
    minefield, script, views = Minefield.new(size, layout), [], []
    move, cell = Move.REVEAL, 40
    while not minefield.over:
        if all(layout.counts[it] != MINED for it in minefield.targets(move, cell)):
            script.append("{}:{},{}+{}".format(move, *size.locate(cell), rng.randrange(100, 900)))
            views.append(minefield.view)
            minefield.play(move, cell)
        cell = rng.choice(size.neighbours(cell)) if rng.random() < 0.9 else rng.randrange(81)
        move = Move.CHORD if is_open(minefield.cells[cell]) else Move.REVEAL
        is_flagged = minefield.cells[cell] == FLAG
        if rng.random() < (0.5 if is_flagged != (layout.counts[cell] == MINED) else 0.01):
            move = Move.FLAG
        elif move is Move.CHORD and rng.random() < 0.8:
            move = Move.REVEAL
    signs = "".join(".*"[it == MINED] for it in layout.counts)
    return " ".join(signs[at : at + 9] for at in range(0, 81, 9)), " ".join(script), views


def test_every_remark_on_careless_games_holds_in_the_position_that_was_seen():
    rng, kinds = Random(1), set()
    for _ in range(25):
        picture, script, views = random_game(rng)
        review = review_of(picture, script)
        for remark in review.coaching.remarks:
            view = views[remark.number - 1]
            kinds.add(remark.kind.group)
            if remark.kind.group == "wasted":
                assert views[remark.number + remark.clicks - 1] == view
            elif remark.kind is Kind.UNUSED_FLAG:
                assert (view.cells[remark.cell], views[remark.number].cells[remark.cell]) == (
                    HIDDEN,
                    FLAG,
                )
            else:
                assert odds(view).safe.issuperset(remark.safe)
            if remark.kind is Kind.MISSED_CHORD:
                trial = Minefield.new(view.size)
                trial.cells[:] = view.cells
                for mine in remark.mines:
                    assert odds(view).chances[mine] == 1
                    trial.play(Move.FLAG, mine)
                opened = set(trial.targets(Move.CHORD, remark.cell))
                assert set(remark.safe) <= opened <= odds(view).safe
                assert remark.enough == len(remark.mines) + 1 < len(remark.safe)
        time_map = TimeMap(review)
        spent = sum(it.thinking + it.moving for it in time_map.areas())
        assert spent == time_map.thinking + time_map.moving == sum(review.thoughts)
    assert kinds == set(words.REMARK_GROUPS)


def test_a_long_way_counts_as_moving_and_the_same_wait_on_the_spot_as_thinking():
    steps = "reveal:0,0 reveal:0,2+200 reveal:0,4+200 reveal:0,6+200 reveal:0,{}+700"
    near, far = (review_of(".*" * 16, steps.format(it)).coaching for it in (8, 30))
    assert (near.moving[-1], [it.number for it in near.pauses]) == (200, [5])
    assert far.moving[-1] > 500


def test_the_costliest_tip_comes_first_and_names_its_pattern_and_moment():
    board = ".... .... .*.* ...."
    game = "reveal:0,0 reveal:0,0 reveal:0,0 reveal:2,2+3000 reveal:2,0"
    first, second = words.best_tips(review_of(board, game), with_mouse=True)
    assert (first.topic, first.moments, second.topic) == ("pattern-pauses", [4], "wasted-clicks")
    assert 2000 < first.gain < 3000
    assert first.lesson.name in ("1-1", "1-2", "1-2-1")


@pytest.mark.parametrize(
    ("ending", "topic"),
    [
        ("reveal:2,2", Topic.BLUNDER),
        ("flag:2,3 chord:1,2", Topic.WRONG_FLAG),
        ("reveal:4,4", Topic.FATAL_GUESS),
    ],
)
def test_the_mistake_that_lost_comes_before_any_time(ending, topic):
    review = review_of(NOOK, f"reveal:0,0 reveal:3,2+9000 {ending}")
    assert topics(review)[0] is topic
    assert review.coaching.tips[0].moments == [len(review.thoughts)]


def moments(review):
    return {it.topic: it.moments for it in review.coaching.tips}


def test_the_quick_clicks_that_open_a_game_are_not_faulted_as_guesses():
    game = "reveal:0,0 reveal:0,0+{} reveal:0,0+200 reveal:3,4+200"
    assert moments(review_of(NOOK, game.format(400)))[Topic.NEEDLESS_GUESSES] == [4]
    assert Topic.NEEDLESS_GUESSES not in moments(review_of(NOOK, game.format(200)))


def test_a_guess_is_faulted_only_for_a_safe_cell_that_there_was_time_to_see():
    game = "reveal:0,0 reveal:0,2 reveal:0,5+{}"
    late, at_once = (moments(review_of(".*....*.", game.format(it))) for it in (400, 100))
    assert late[Topic.NEEDLESS_GUESSES] == [3]
    assert Topic.NEEDLESS_GUESSES not in at_once
    older = review_of(".*....*.....*...", "reveal:0,0 reveal:0,2 reveal:0,13 reveal:0,5+100")
    assert moments(older)[Topic.NEEDLESS_GUESSES] == [4]


def test_a_loss_on_a_likely_mine_is_faulted_though_the_safer_cell_was_far_away():
    review = review_of(".......*.* ........*.", "reveal:1,9 reveal:0,9")
    tip = review.coaching.tips[0]
    assert (tip.topic, tip.moments) == (Topic.RISKY_GUESS, [2])
    assert tip.chances == pytest.approx([2 / 3, 1 / 16])


def test_wasted_clicks_and_wasted_chords_each_count_and_link_only_their_own():
    review = review_of(NOOK, "reveal:0,0 chord:0,3 reveal:0,0 chord:0,3 flag:0,1 chord:3,3")
    found = {it.topic: (it.times, sorted(it.moments)) for it in review.coaching.tips}
    assert found == {Topic.WASTED_CLICKS: (2, [3, 5]), Topic.WASTED_CHORDS: (3, [2, 4, 6])}


def test_an_idle_click_on_the_way_does_not_make_a_far_move_a_close_one():
    game = "reveal:0,0 reveal:0,2 reveal:0,14 reveal:0,0 reveal:0,3+9000"
    assert moments(review_of(".*..*.*.*.*.*.....*", game))[Topic.SEARCHING] == [5]


@pytest.mark.parametrize(("thought", "click", "count"), [(3, 400, 2), (30, 400, 1), (3, 200, 1)])
def test_a_second_tip_must_cost_a_share_of_the_game_and_a_noticeable_time(thought, click, count):
    game = f"reveal:0,0 reveal:2,2+{thought}000 reveal:2,2+{click}"
    assert len(topics(review_of(".... .... .*.* ....", game))) == count


def test_a_lost_fifty_fifty_is_faulted_only_for_being_put_off():
    board = "*.*...*.*.*.*. ..*..........."
    start = "reveal:0,4 reveal:1,1+0 reveal:0,1+0 "
    elsewhere = " ".join(f"reveal:1,{col}" for col in range(6, 12))
    late = review_of(board, f"{start} {elsewhere} reveal:0,0").coaching.tips[0]
    assert (late.topic, late.moments, late.milliseconds) == (Topic.LATE_FIFTY_FIFTY, [4], 2400)
    at_once = review_of(board, f"{start} reveal:0,0")
    assert {Topic.LATE_FIFTY_FIFTY, Topic.FATAL_GUESS}.isdisjoint(topics(at_once))


def test_the_one_and_a_half_click_is_advised_only_for_slow_chords_with_a_mouse():
    pairs = " ".join(f"reveal:0,{it + 1} flag:0,{it} chord:0,{it + 1}+{{0}}" for it in (1, 5, 9))
    slow, quick = (review_of(".*.." * 4, f"reveal:0,0 {pairs}".format(it)) for it in (400, 90))
    found = [{tip.topic for tip in it.coaching.tips} for it in (slow, quick)]
    assert [Topic.SLOW_CHORDS in it for it in found] == [True, False]
    assert Topic.SLOW_CHORDS in topics(slow)
    assert Topic.SLOW_CHORDS not in topics(slow, with_mouse=False)


def test_a_game_with_very_many_remarks_keeps_few_and_counts_them_all():
    review = review_of(NOOK, "reveal:0,0 " + "reveal:0,0 reveal:0,1 " * MOST_KEPT)
    assert len(review.coaching.remarks) == MOST_KEPT
    assert review.coaching.tips[0].times == 2 * MOST_KEPT


@pytest.mark.parametrize("topic", Topic)
def test_every_tip_has_words_and_all_but_one_a_lesson(topic):
    review = review_of(NOOK, "reveal:0,0")
    pattern = None if topic is Topic.WASTED_CLICKS else Pattern.ONE_TWO
    review.coaching.tips.append(Tip(topic, 900, [1], 2, pattern, [0.3, 0.1]))
    [tip] = words.best_tips(review, with_mouse=True)
    assert all(str(it).endswith(".") for it in tip.sentences)
    assert bool(tip.lesson) == (topic is not Topic.WASTED_CLICKS)

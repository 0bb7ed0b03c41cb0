"""Files whose programs have rules, or names for rules, other than ours."""

from random import Random

import pytest

from minesweeper import solver
from minesweeper.formats import read_board
from minesweeper.formats.replays import Recording, write_evf
from minesweeper.formats.replays.recording import Act, Events, Rules
from minesweeper.play.history.import_tasks import read_game
from minesweeper.rules.layout import MINED, Layout, random_layout
from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.size import LEVELS, BoardError, Size
from minesweeper.rules.view import FLAG, HIDDEN, is_open
from tests.support.replay_files import STARTED, WIN, evf, rawvf, rmv

TWO_MINES = "*000\n0000\n*000"
# A wrong flag in the opening, the opening, and the last safe cell.
WON_THROUGH_A_FLAG = "1,2 rc rr 0,3 lc lr 1045 1,0 lc lr"
PLAIN_WIN = "0,3 lc lr 1045 1,0 lc lr"


def online(script=PLAIN_WIN, **header):
    return rawvf(script, TWO_MINES, **header)


def refusal(data):
    with pytest.raises(BoardError) as raised:
        read_game(data)
    return str(raised.value)


@pytest.mark.parametrize(
    "mode", ["No Guess", "NG", "no-guess", "NoGuess", "No Guessing", "Classic NG", "guess_free"]
)
def test_no_guessing_is_known_by_any_writers_name(mode):
    game = read_game(online(Mode=mode))
    assert (game.minefield.options.no_guess, game.assisted) == (True, False)


@pytest.mark.parametrize(
    ("header", "no_guess", "assisted"),
    [
        ({"Level": "Evil"}, True, False),
        ({"Level": "Easy", "Mode": "Classic"}, False, False),
        ({"Mode": "Eff Boards"}, False, False),
        ({"Mode": "Cheat (hinted)"}, False, True),
        ({"Mode": "lucky", "LuckSolver": "on"}, False, True),
        ({"Lives": 1, "Autoflag": "Off", "BoardEvents": "On", "Player": "On"}, False, False),
    ],
)
def test_headers_that_keep_our_rules(header, no_guess, assisted):
    game = read_game(online(**header))
    assert (game.minefield.options.no_guess, game.assisted) == (no_guess, assisted)


@pytest.mark.parametrize(
    ("key", "value", "name"),
    [
        ("Lives", 3, "Lives"),
        ("Autoflag", "On", "Autoflag"),
        ("Lawnmower", "yes", "Lawnmower"),
        ("Wraparound", "On", "'wraparound'"),
        ("Mode", "PVP", "mode 'pvp'"),
        ("Mode", "Chording", "mode 'chording'"),
    ],
)
def test_a_header_that_changes_the_rules_is_refused_by_name(key, value, name):
    assert refusal(online(**{key: value})).endswith(f"rules that we do not have: {name}.")


def test_other_names_for_question_marks_and_for_a_loss():
    game = read_game(online(f"0,0 rc rr {PLAIN_WIN}", QuestionMarks="on"))
    assert game.moves[0].move is Move.MARK
    assert "not won, but its moves clear" in refusal(online(Status="loss"))


def test_a_destructive_opening_takes_off_wrong_flags_at_no_click():
    won = read_game(online(WON_THROUGH_A_FLAG, DestructiveOpenings="On", Status="won"))
    assert won.moves == [(0, "flag", 6), (0, "flag", 6), (0, "reveal", 3), (1045, "reveal", 4)]
    assert won.clicks == 3
    lost = WON_THROUGH_A_FLAG.replace("1,0", "0,0")
    assert read_game(online(lost, DestructiveOpenings="On")).solved == 1
    assert read_game(online(lost, DestructiveOpenings="Off")).solved == 0


def test_destructive_openings_open_what_they_would_without_flags():
    taken_off = 0
    for seed in range(200):
        rng = Random(seed)
        layout = random_layout(Size(8, 6, 6), 0, rng)
        bare, script = Minefield.new(layout.size, layout, flag_win=False), []
        flags = set(rng.sample(range(48), 12))
        script += ["{},{} rc rr".format(*divmod(cell, 8)) for cell in flags]
        for cell in rng.sample(range(48), 48):
            if cell not in flags and not bare.over:
                bare.play(Move.REVEAL, cell)
                script.append("{},{} lc lr".format(*divmod(cell, 8)))
        if not bare.over:
            continue
        rows = [
            "".join("0*"[it == MINED] for it in layout.counts[n : n + 8]) for n in range(0, 48, 8)
        ]
        game = read_game(rawvf(" ".join(script), "\n".join(rows), DestructiveOpenings="On"))
        assert game.minefield.cells.replace(bytes([FLAG]), bytes([HIDDEN])) == bare.cells, seed
        assert game.clicks == len(script), seed
        again = game.minefield.untouched()
        for _, move, cell in game.moves:
            again.play(move, cell)
        assert again == game.minefield, seed
        taken_off += len(game.moves) - game.clicks
    assert taken_off > 200


@pytest.mark.parametrize(
    ("time", "last_click", "taken"),
    [("1.45", 1045, 1045), ("1.9", 1009, 1009), ("1.45", 1450, 1450), ("1.040", 1045, 1040)],
)
def test_a_time_of_fewer_than_three_decimals_gives_way_to_the_events(time, last_click, taken):
    game = read_game(online(f"0,3 lc lr {last_click} 1,0 lc lr", Time=time))
    assert game.moves[-1].clock == taken


def punished_game(size, seed, *, by_chord):
    """A game as Metasweeper ends it: its clicks, its file's layout, and what the player saw."""
    rng = Random(seed)
    layout = random_layout(size, 0, rng)
    seen, clicks = Minefield.new(size, layout, flag_win=False), []

    def play(move, cell):
        seen.play(move, cell)
        clicks.append((move, cell))

    play(Move.REVEAL, 0)
    for _ in range(rng.randrange(8)):
        if not seen.over and (safe := solver.odds(seen.view).safe):
            play(Move.REVEAL, min(safe))
    chances = {} if seen.over else solver.odds(seen.view).chances
    lucky = [cell for cell, chance in chances.items() if chance and layout.counts[cell] != MINED]
    near = [(it, n) for it in lucky for n in size.neighbours(it) if is_open(seen.cells[n])]
    if not near:
        return None
    guess, number = rng.choice(near)
    if by_chord:
        for mine in set(size.neighbours(number)) & set(layout.mines):
            play(Move.FLAG, mine)
        added = set(seen.targets(Move.CHORD, number)) & set(lucky)
        clicks.append((Move.CHORD, number))
    else:
        added = {rng.choice([guess, guess, rng.choice(lucky)])}
        clicks.append((Move.REVEAL, *added))
    return clicks, Layout.of(size.width, size.height, {*layout.mines, *added}), seen


def as_evf(clicks, layout, mode):
    acts = {
        Move.REVEAL: (Act.LEFT_DOWN, Act.LEFT_UP),
        Move.FLAG: (Act.RIGHT_DOWN, Act.RIGHT_UP),
        Move.CHORD: (Act.MIDDLE_DOWN, Act.MIDDLE_UP),
    }
    rows = [
        (act, 100 * n, *reversed(layout.size.locate(cell)))
        for n, (move, cell) in enumerate(clicks)
        for act in acts[move]
    ]
    facts = {"status": Status.LOST, "milliseconds": rows[-1][1], "three_bv": 0, "cell_pixels": 1}
    data = write_evf(
        Recording(layout=layout, rules=Rules(), events=Events.of(rows), **facts), STARTED
    )
    return data[:8] + mode.to_bytes(2) + data[10:]


@pytest.mark.parametrize("by_chord", [False, True])
@pytest.mark.parametrize(
    ("size", "games"), [(Size(8, 8, 10), 150), (LEVELS["expert"], 25)], ids=["8x8", "expert"]
)
def test_a_punished_guess_is_a_loss_in_its_level_with_the_numbers_seen(size, games, by_chord):
    played = {seed: punished_game(size, seed, by_chord=by_chord) for seed in range(games)}
    played = {seed: it for seed, it in played.items() if it}
    assert len(played) > games / 2
    for seed, (clicks, layout, seen) in played.items():
        game = read_game(as_evf(clicks, layout, 6 + seed % 2))
        assert (game.minefield.size, game.minefield.status) == (size, "lost"), seed
        assert [it[1:] for it in game.moves] == clicks, seed
        before = game.minefield.untouched()
        for click in clicks[:-1]:
            before.play(*click)
        assert before.cells == seen.cells, seed


# The opening at 7,7 leaves the top two rows covered. The guess at 1,1 is on the last mine listed.
ELEVEN = [0, 1, 2, 3, 4, 5, 6, 8, 11, 14, 9]
GUESS = [(Move.REVEAL, 63), (Move.REVEAL, 9)]


def test_only_a_mine_that_was_added_is_undone():
    eleven, ten = Layout.of(8, 8, ELEVEN), Layout.of(8, 8, ELEVEN[1:])
    assert read_game(as_evf(GUESS, eleven, 6)).minefield.size.mines == 10
    assert read_game(as_evf(GUESS, eleven, 5)).minefield.layout == eleven
    assert read_game(as_evf(GUESS, ten, 6)).minefield.layout == ten


def test_a_punished_cell_that_the_mine_count_proves_safe_is_a_loss_in_its_level_too():
    # The second row is mines from end to end, and there are two more by the bottom right corner.
    dealt = Layout.of(8, 8, [*range(8, 16), 55, 63])
    seen = Minefield.new(dealt.size, dealt)
    seen.play(Move.REVEAL, 32)
    assert solver.odds(seen.view).chances[0] == 0
    clicks = [(Move.REVEAL, 32), (Move.REVEAL, 0)]
    lost = read_game(as_evf(clicks, Layout.of(8, 8, [0, *dealt.mines]), 6)).minefield
    assert (lost.size, lost.status) == (dealt.size, "lost")
    assert list(map(is_open, lost.cells)) == list(map(is_open, seen.cells))


@pytest.mark.parametrize("name", ["", "b_6_3.250_Zoë", "录像"])
def test_a_bundle_of_evf_files_is_named(name):
    unit = name.encode() + b"\0" + len(evf()).to_bytes(4) + evf() + bytes(32)
    bundle = b"\0\0\x20" + 2 * unit
    assert "EVFS bundle" in refusal(bundle)
    with pytest.raises(BoardError, match="EVFS bundle"):
        read_board(bundle)


def stored_cases():
    slid = WIN.replace("900 2,1 mv", "900 1,1 rc 4,4 rr 1,1 rc 1,2 rr")
    return {
        "plain": rawvf(),
        "stated time": rmv(time=3240),
        "right clicks that slide": evf(slid),
        "unpadded time": online(Time="1.45"),
        "destructive": online(WON_THROUGH_A_FLAG.replace("1,0", "0,0"), DestructiveOpenings="On"),
        "punished": as_evf(GUESS, Layout.of(8, 8, ELEVEN), 6),
    }


def test_a_file_keeps_the_fingerprint_under_which_it_may_be_stored():
    assert {name: read_game(data).fingerprint for name, data in stored_cases().items()} == {
        "plain": -4542963145620409282,
        "stated time": 8729500073713280518,
        "right clicks that slide": -384534373065520590,
        "unpadded time": 8920385218183225099,
        "destructive": -7632528878258488803,
        "punished": 6570096867085237865,
    }

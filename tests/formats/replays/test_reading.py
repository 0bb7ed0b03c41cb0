import gzip
import io
import zipfile

import pytest

from minesweeper.formats import write_mbf
from minesweeper.formats.replays import (
    LARGEST_FILE,
    MOST_EVENTS,
    format_of,
    play_back,
    playback,
    read_recording,
)
from minesweeper.formats.replays.recording import Act, Events, Recording, Rules
from minesweeper.model.cursor import MOST_POINTS, Path
from minesweeper.rules.layout import Layout
from minesweeper.rules.minefield import Move
from minesweeper.rules.size import BoardError
from minesweeper.rules.view import is_open
from tests.support.boards import SMALL, layout_of
from tests.support.needs import sample
from tests.support.real_games import real_games
from tests.support.replay_files import (
    CODES,
    LOSS,
    NAME,
    ONE_OF_EACH,
    STARTED,
    WIN,
    WIN_MOVES,
    avf,
    evf,
    expected,
    needs_real_files,
    rawvf,
    real_files,
    rmv,
    toollib_counts,
)


def played(data):
    return play_back(read_recording(data))


def moves(data):
    return [f"{move}:{cell}" for _, move, cell in played(data).moves]


def refusal(data):
    with pytest.raises(BoardError) as raised:
        played(data)
    return str(raised.value)


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_every_format_and_version_gives_the_same_game(name):
    recording = read_recording(ONE_OF_EACH[name])
    game = play_back(recording)
    assert (recording.layout, game.minefield.status) == (layout_of(SMALL), "won")
    assert game.moves == WIN_MOVES
    dates = {"avf": "2021-03-04T05:06:07.089", "evf": STARTED, "rmv": STARTED - 89}
    assert recording.started == dates.get(format_of(ONE_OF_EACH[name]).lower(), dates["avf"])
    path = Path.unpack(game.path)
    at_200 = path.clocks.index(200)
    assert (path.xs[at_200] // 16, path.ys[at_200] // 16) == (0, 1)
    assert Path.unpack(path.pack()) == path


def test_a_loss_is_read_from_each_format():
    for data in avf(LOSS), evf(LOSS, won=False), rmv(LOSS, ending=15), rawvf(LOSS, Status="boom"):
        game = played(data)
        assert (game.minefield.status, game.moves[-1], game.solved) == (
            "lost",
            (3250, "reveal", 14),
            1,
        )


def test_the_clock_starts_at_the_first_reveal_and_stops_at_the_result():
    data = rawvf("4,2 rc rr 4000 4,2 lc lr 9000 0,0 lc 9100 lr 9600 2,0 lc lr 9900 4,4 lc lr")
    assert [it.clock for it in played(data).moves] == [0, 0, 0, 500]
    assert Path.unpack(played(data).path).clocks == [0, 500]


def test_the_stated_time_is_the_games_when_the_moves_bear_it_out():
    assert played(evf(time=3240)).moves[-1].clock == 3240
    # Arbiter has been seen to write too low a time.
    assert played(avf(summary="4.05:06:07|B3T1,50")).moves[-1].clock == 3250
    assert read_recording(avf(summary="4.05:06:07|B3T1,50")).started is None


def test_events_that_only_one_format_has_are_played():
    end = " 3250 2,4 lc lr"
    assert moves(evf("2,0 pf 0,0 l l 2,1 r l r l 1,1 m m 1,0 lc cc rr lr" + end, won=False)) == [
        *("flag:10", "reveal:0", "chord:11", "chord:6", "chord:5", "reveal:14")
    ]
    assert moves(avf("0,0 lc lr 1,1 sc lr" + end)) == ["reveal:0", "chord:6", "reveal:14"]
    late_start = LOSS.replace("lc", "lc mv", 1)
    assert moves(rmv(late_start, ending=15, early=[(4, 2)])) == ["flag:22", "reveal:0", "reveal:14"]
    assert moves(rawvf("0,0 lc lr 4,4 rc rr mt rc rr 1,1 lc lr" + end, SuperClick="On")) == [
        *("reveal:0", "flag:24", "mark:24", "chord:6", "reveal:14")
    ]


def test_question_marks_are_played_as_the_file_says_or_as_its_result_needs():
    # With question marks, three right clicks leave the cell bare. Without, they leave a flag.
    script = WIN.replace("3000 4,4", "3000 4,4 rc rr rc rr rc rr")
    for data in avf(script, marks=True), rmv(script, marks=True), rawvf(script, Marks="on"):
        assert moves(data).count("mark:24") == 3
    assert moves(evf(script)).count("mark:24") == 3
    assert "do not clear the board" in refusal(rmv(script))


def test_modes_that_keep_our_rules_say_what_help_the_player_had():
    def kind(data):
        rules = read_recording(data).rules
        return rules.no_guess, rules.assisted

    assert [kind(evf(mode=it)) for it in (0, 1, 4, 5, 10)] == [
        *((False, False), (False, True), (False, False), (True, False), (False, True))
    ]
    assert kind(rmv(mode=1)) == kind(rawvf(Mode="UPK")) == (False, True)


def zipped():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("game.avf", avf())
    return file.getvalue()


REFUSED = {
    "rules that we do not have: cheat mode": [evf(mode=2), rmv(mode=2), rawvf(Mode="cheat")],
    "rules that we do not have: recursive": [evf(mode=11), evf(mode=16), rmv(mode=13)],
    "rules that we do not have: mode": [evf(mode=17), evf(mode=65535), rawvf(Mode="lives")],
    "rules that we do not have: SuperFlag": [rawvf(SuperFlag="On")],
    "won, but its moves hit a mine": [evf(LOSS), rmv(LOSS), rawvf(LOSS) + b"3.250 won\n"],
    "won, but its moves do not clear": [evf("0,0 lc lr"), rawvf("0,0 lc", Status="won")],
    "not won, but its moves clear": [evf(won=False), rmv(ending=15), rawvf() + b"boom\n"],
    "left before it was won or lost": [rmv("0,0 lc lr", ending=17)],
    "neither clear the board nor": [avf("0,0 lc lr"), evf("", won=False), rawvf("")],
    "took 1.00 s, but its moves take 3.25 s": [evf(time=1000), rmv(time=1000), rawvf(Time="1")],
    "took 3.25 s, but its moves take 1.50 s": [avf(WIN.replace("1500 3,4", "1500 2,4"))],
    "3BV of 9, but it has 3": [avf(summary="|B9T4.25")],
    "its mines do not fit": [avf(mines=[(2, 0), (2, 0)]), avf(mines=[(5, 0)]), rawvf(Mines=4)],
    "This board is 101×5": [rawvf(Width=101), evf().replace(b"\5\5", b"\5\x65", 1)],
    "a number for “Width”": [rawvf(Width="five"), rawvf(Width=0)],
    "Line 6 of this RAWVF": [rawvf(Width=6), rawvf(Width=6).replace(b"\n", b"\r\n")],
    "Line 13 of this RAWVF": [rawvf("0,0 xx"), rawvf().replace(b"(4 4)", b"", 1)],
    "version 5 of EVF": [b"\5" + evf()[1:]],
    "version 3 of RMV": [rmv(version=3)],
    "EVF file is damaged at byte": [evf()[:-7] + b"\x30" * 9, evf(version=2)[:-33] + b"\x30"],
    "RMV file is damaged at byte": [rmv(ending=8)],
    "AVF file is damaged at byte": [avf()[:16] + bytes(400), avf(summary="none")],
    "MVF file": [b"\x11Minesweeper Clone\t2004"],
    "ZIP archive": [zipped()],
    "gzip archive": [gzip.compress(avf())],
    "is empty": [b""],
    "not a replay file": [SMALL.encode(), b"\x89PNG\r\n\x1a\n" + bytes(99), bytes(99)],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    for data in REFUSED[cause]:
        assert cause in refusal(data)


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_a_file_that_is_cut_off_anywhere_is_refused_as_such(name):
    data = ONE_OF_EACH[name]
    # After these there is only the player's name, or what cells showed.
    needed = {"avf": data.find(b"cs=") + 3, "rawvf": data.rfind(b")") + 1}.get(name, len(data))
    for length in range(15, needed):
        assert "cut off" in refusal(data[:length]), length


def test_rawvf_is_read_as_people_save_it():
    text = rawvf(Player="Zoë").decode()
    spellings = [
        *(text.encode(it) for it in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        *(text.replace("\n", it).encode() for it in ("\r\n", "\r", " \n\n", "\n\t")),
        text.upper().encode(),
        text.replace("0.500", "0,5").replace("Events:\n", "").replace(" 1 1 (", " (").encode(),
        text.replace("Mines: 3", "").replace("start", "Solved 3BV: 1 of 7").encode(),
    ]
    for data in spellings:
        assert played(data).moves == WIN_MOVES
    stamps = {"4.3.2021.05:06:07:0089": "2021-03-04T05:06:07.089", "1614834367": STARTED - 89}
    for stamp, started in (stamps | {"": None, "yesterday": None}).items():
        assert read_recording(rawvf(Timestamp=stamp)).started == started


def test_a_board_in_mbf_is_not_taken_for_a_replay():
    like_avf, like_evf = Layout.of(40, 9, [120]), Layout.of(2, 8, [1, 2, 3, 4, 5, 6])
    assert [format_of(write_mbf(it)) for it in (like_avf, like_evf)] == [None, None]


def test_a_file_past_a_limit_is_refused(monkeypatch):
    def with_events(data, at, event):
        return data[:at] + event * MOST_EVENTS + data[at:]

    assert "at most 8 MB" in refusal(avf().ljust(LARGEST_FILE + 1))
    for data in (
        with_events(avf(), avf().index(bytes(8) + b"0123"), b"\1\0\5\0\0\0\0\0"),
        with_events(evf(version=3), -33, b"\1" + bytes(7)),
        with_events(evf(), -7, b"\xff\0\0"),
        with_events(rmv(), -8, b"\x09\0\0"),
        rawvf() + b"x\n" * MOST_EVENTS,
    ):
        assert "at most 250,000 events" in refusal(data)
    monkeypatch.setattr(playback, "MOVES_PER_GAME", len(WIN_MOVES) - 1)
    assert "at most 7 moves" in refusal(avf())


def test_a_long_path_is_thinned_over_its_whole_length():
    count = MOST_POINTS + 1000
    rows = [(2, 0, 1, 1), (3, 0, 1, 1), *((1, 30 * n, n % 80, 7) for n in range(count))]
    rows += [(2, 30 * count, 1, 40), (3, 30 * count, 1, 40)]
    game = play_back(Recording(layout=layout_of(SMALL), rules=Rules(), events=Events.of(rows)))
    path = Path.unpack(game.path)
    assert MOST_POINTS // 2 <= len(path.clocks) <= MOST_POINTS
    assert path.clocks[-1] >= 30 * (count - 2)


@needs_real_files
def test_real_files_agree_with_what_ms_toollib_made_of_them():
    files, found = real_files(), {}
    with pytest.raises(BoardError, match="MVF"):
        read_recording(files.pop("clone.mvf"))
    for name, data in files.items():
        game = played(data)
        size, seconds = game.minefield.size, game.moves[-1].clock / 1000
        found[name] = {"width": size.width, "height": size.height, "mines": size.mines}
        found[name] |= {"status": game.minefield.status, "seconds": seconds, "3bv": game.three_bv}
    assert {name: found.pop(name) for name in expected()} == expected()
    assert {name: (it["status"], it["seconds"]) for name, it in found.items()} == {
        "freesweeper.rawvf": ("won", 10.612),
        "question-marks.rawvf": ("won", 11.5),
    }


@pytest.mark.parametrize("real", sample(real_games()[::3], thorough=real_games()))
def test_a_real_games_mouse_events_give_its_moves(real):
    layout = layout_of("\n".join(real["layout"]))
    rows = [(Act(CODES[it]), round(1000 * at), col, row) for at, it, row, col in real["mouse"]]
    game = play_back(Recording(layout=layout, rules=Rules(), events=Events.of(rows), cell_pixels=1))
    assert game.minefield.status == real["status"]
    assert sum(map(is_open, game.minefield.cells)) == real["opened"]

    def without_idle_flags(moves):
        """The record also lists the right press with which a chord begins."""
        minefield = game.minefield.untouched()
        return [
            (move, cell) for move, cell in moves if minefield.play(move, cell) or move != "flag"
        ]

    recorded = [(Move(kind), layout.size.cell(row, col)) for _, kind, row, col in real["moves"]]
    assert without_idle_flags(it[1:] for it in game.moves) == without_idle_flags(recorded)


def clicks(data):
    moves = [it.move for it in played(data).moves]
    return [moves.count(it) for it in (Move.REVEAL, Move.FLAG, Move.CHORD)]


@pytest.mark.parametrize("end", ["1,1", "1,2", "4,4", "5,5"])
def test_a_right_click_that_starts_on_a_number_counts_wherever_it_ends(end):
    data = evf(WIN.replace("900 2,1 mv", f"900 1,1 rc {end} rr")).replace(NAME, b"UTF-8")
    assert clicks(data) == toollib_counts({"evf": data})["evf"] == [6, 2, 1]


@needs_real_files
def test_real_files_clicks_are_counted_as_ms_toollib_counts_them():
    files = {name: data for name, data in real_files().items() if name in expected()}
    assert {name: clicks(data) for name, data in files.items()} == toollib_counts(files)

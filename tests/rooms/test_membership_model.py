"""Any mix of joining, leaving, watching, moving, ending, linking and deleting in one room.

A plain model says who is playing and who has played what. The server must agree at every step.
"""

import csv
import itertools
from dataclasses import dataclass, field
from random import Random

import pytest

from minesweeper.play.rooms import rooms
from minesweeper.rules.layout import BoardWithStart
from minesweeper.store import rooms as stored_rooms
from tests.support.boards import assert_log_gives_snapshot, layout_of, places, stored
from tests.support.everything import tables_holding
from tests.support.room import Party
from tests.support.visitor import OpenGame, connect, identity

BOARD = layout_of("..... ..... *...* ..... ..*.. ..... *...*")
SIZE = {"level": "custom", "width": 5, "height": 7, "mines": 5}
STEPS = 70


@dataclass(eq=False)
class Person:
    """One player, however many devices they have linked."""

    devices: list
    secrets: list  # Their nicknames, ids and keys.
    role: str = "player"
    games: set = field(default_factory=set)  # Those that must be in their history.
    is_seated: bool = False  # In the round under way.
    finish: int | None = None  # Their time in the race under way.


class Model:
    def __init__(self, app, db, time, rng):
        self.app, self.db, self.time, self.rng = app, db, time, rng
        self.names = (f"Name{n}x" for n in itertools.count())
        self.party = Party(app, nickname=(name := next(self.names)), **SIZE)
        self.people = [Person([self.party.host], [name, *identity(self.party.host)])]
        self.mode, self.boards, self.finishers = None, {}, []

    @property
    def room(self):
        with self.db.read() as tx:
            return stored_rooms.find(tx, self.party.url.rpartition("/")[2])

    def anyone(self, *roles):
        fitting = [it for it in self.people if it.role in roles or not roles]
        return self.rng.choice(fitting) if fitting else None

    def device(self, person):
        return self.rng.choice(person.devices)

    def host(self):
        inside = [it for it in self.people if it.role in ("player", "watcher")]
        hosts = [it for it in inside if self.party.look(it.devices[0]).all("#others")]
        assert len(hosts) == min(len(inside), 1)
        return hosts[0] if hosts else None

    def become(self, person, role):
        person.role = role
        if role == "player" and self.mode == "coop":
            self.sit(person)

    def sit(self, person):
        person.is_seated = True
        game = self.party.board(person.devices[0])
        person.games.add(game.id)
        self.boards |= dict.fromkeys(person.devices, game.url)

    def join(self):
        if len(self.people) < 6:
            visitor = self.party.join(name := next(self.names))
            self.people.append(person := Person([visitor], [name, *identity(visitor)]))
            self.become(person, "player")

    def come_back(self):
        if person := self.anyone("left", "removed"):
            person.secrets.append(name := next(self.names))
            answer = self.party.post("join", self.device(person), nickname=name)
            assert answer.code == (303 if person.role == "left" else 403)
            if person.role == "left":
                self.become(person, "player")

    def change_role(self):
        if person := self.anyone("player", "watcher"):
            role = self.rng.choice(["player", "player", "watcher", "left"])
            assert self.party.post("role", self.device(person), role=role).code == 303
            self.become(person, role)

    def remove(self):
        host = self.host()
        if options := host and self.party.look(host.devices[0]).all("#others option[value!='']"):
            chosen = self.rng.choice(options)
            assert self.party.post("remove", self.device(host), member=chosen["value"]).code == 303
            [person] = [it for it in self.people if chosen.text in it.secrets]
            person.role = "removed"

    def start(self):
        if self.mode or not self.anyone("player"):
            return
        self.mode, self.boards, self.finishers = self.rng.choice(["race", "coop"]), {}, []
        assert (
            self.party.post("rounds", self.device(self.host()), mode=self.mode, **SIZE).code == 303
        )
        self.time.advance(3)
        for person in self.people:
            if person.role == "player":
                self.sit(person)

    def end(self):
        if self.mode and (host := self.host()):
            assert self.party.post("end", self.device(host)).code == 303
            assert self.room.round.over

    def move(self):
        """On the board that a device was last shown, whether or not it may still play there."""
        person = self.anyone()
        device = person and self.device(person)
        if not (self.mode and device in self.boards):
            return
        game = OpenGame(device, self.boards[device])
        before = stored(self.db, game.id)
        if before.over:
            return
        safe, live = places(self.db, game.id, mined=False), self.live_board(device)
        self.time.advance(0.1)
        moves = [f"reveal:{it}" for it in safe[: self.rng.choice([1, 1, 2, 99])]]
        answer = game.send(*moves)
        may_move = person.role == "player" and person.is_seated
        if may_move and self.mode == "race":
            # Of two linked racers' boards, one stays live.
            may_move = game.url == live
        assert answer.code == (200 if may_move else 403)
        assert (stored(self.db, game.id).version > before.version) == may_move
        if may_move and self.mode == "race" and answer.status == "won":
            person.finish = stored(self.db, game.id).clock
            self.finishers.append(person.finish)
        assert_log_gives_snapshot(self.db, game.id)

    def live_board(self, device):
        forms = self.party.look(device).all("form#board[action]")
        return forms[0]["action"].removesuffix("/moves") if forms else None

    def link(self):
        if len(self.people) < 2:
            return
        visitor, owner = self.rng.sample(self.people, 2)
        playing = [it for it in (visitor, owner) if it.role == "player" and it.is_seated]
        connect(self.device(visitor), self.device(owner))
        self.people.remove(visitor)
        order = ["player", "watcher", "removed", "left"]
        owner.role = min(owner.role, visitor.role, key=order.index)
        owner.is_seated = self.is_seated(owner)
        assert owner.is_seated or not playing
        times = sorted(it.finish for it in (visitor, owner) if it.finish)
        owner.finish = min(times, default=None)
        for slower in times[1:]:
            self.finishers.remove(slower)
        owner.devices += visitor.devices
        owner.secrets += visitor.secrets
        owner.games |= visitor.games

    def is_seated(self, person):
        return bool(self.room.member(identity(person.devices[0])[0]).game_id)

    def delete(self):
        if len(self.people) > 1:
            self.people.remove(person := self.anyone())
            assert self.device(person).post("/data/delete", sure="on").code == 303
            assert tables_holding(self.db, *person.secrets) == set()
            assert {self.party.post("role", it, role="player").code for it in person.devices} == {
                403
            }

    def check(self):
        room = self.room
        assert [it.number for it in room.members] == list(range(len(room.members)))
        for person in self.people:
            assert room.member(identity(person.devices[-1])[0]).role == person.role
        if self.mode and room.round.over:
            self.check_results(room.round.results)
            self.mode = None
            for person in self.people:
                person.is_seated, person.finish = False, None
        elif self.mode:
            for person in self.people:
                plays = person.role == "player" and person.is_seated
                assert bool(self.live_board(self.device(person))) == plays
        person = self.anyone()
        listed = self.device(person).get("/history.csv").response.text.splitlines()
        assert len(list(csv.DictReader(listed))) == len(person.games)

    def check_results(self, results):
        if self.mode == "coop":
            game = stored(self.db, next(iter(self.boards.values())).rpartition("/")[2])
            opened = sum(it.cells for it in results)
            assert game is None or opened == sum(game.team.opened.values())
            assert sum(it.progress for it in results) == (100 if opened else 0)
        else:
            winners = [it for it in results if it.status == "won"]
            assert [it.clock for it in winners] == self.finishers
            assert [it.place for it in winners] == list(range(1, len(winners) + 1))


@pytest.mark.parametrize("seed", range(6))
def test_the_room_agrees_with_the_model(app, db, time, jobs_done, monkeypatch, seed):
    monkeypatch.setattr(rooms, "board_with_start", lambda *_, **__: BoardWithStart(BOARD, 0))
    model = Model(app, db, time, rng := Random(seed))
    weights = {"join": 5, "start": 6, "move": 12, "change_role": 4, "come_back": 3}
    weights |= {"link": 2, "delete": 1.5, "remove": 1, "end": 1}
    for step in ["join", "join", *rng.choices(list(weights), list(weights.values()), k=STEPS)]:
        print(step, end=" ")
        getattr(model, step)()
        model.check()

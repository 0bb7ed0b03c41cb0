"""Changing a member's place in a room.

Joining, watching, leaving, being removed, being deleted and linking two devices all go through
`set_role`, which keeps the member's seat and the room's host in step. A member is never taken out
of a room, so results, points and numbers keep their meaning.
"""

from typing import Any

from minesweeper.model.room import Member, Role, Room
from minesweeper.play.rooms import rounds, standings
from minesweeper.runtime import clock
from minesweeper.store import Transaction, games, merge_and_delete, rooms


def add(tx: Transaction, room: Room, member: Member) -> Member:
    """Store and return a new member of a locked room, whose number is its `next_member`."""
    rooms.add_member(tx, room, member)
    room.members.append(member)
    return member


def set_role(tx: Transaction, room: Room, member: Member, role: Role) -> None:
    """Change and save a member's role in a locked room, and their place in the round's game.

    If the host is then no longer in the room, another person becomes host.
    """
    member.role = role
    rounds.update_seat(tx, room, member)
    rooms.save_members(tx, room, [member])
    if not any(it.number == room.host and it.is_in for it in room.members):
        stayers = (it for it in room.members if it.is_in and not it.bot)
        room.host = (room.acting_host(clock.now()) or next(stayers, member)).number


def rename(room: Room, member: Member, nickname: str) -> None:
    """Change a member's nickname, also in the round's results. The caller saves both."""
    member.nickname = nickname
    _change_result(room, member, nickname=nickname)


def unname(room: Room, member: Member) -> None:
    """Blank a member's nickname, and take it and their replay's link out of the round's results."""
    member.nickname = ""
    _change_result(room, member, nickname="", replay=None)


def forget_player(tx: Transaction, player_id: str) -> None:
    """Turn a locked player into an unnamed member who has left, in each of their rooms."""
    for room in rooms.lock_all_of(tx, player_id):
        for member in [it for it in room.members if it.player_id == player_id]:
            member.player_id = None
            unname(room, member)
            set_role(tx, room, member, Role.LEFT)
        save(tx, room)


def merge_players(tx: Transaction, old_id: str, new_id: str) -> None:
    """Give one locked player's places in rooms to another.

    Where both are members they become one, with the more active role and the points of both.
    """
    for room in rooms.lock_all_of(tx, old_id):
        both = [it for it in (room.member(new_id), room.member(old_id)) if it]
        moved = [it for it in room.members if it.player_id == old_id]
        for member in moved:
            member.player_id = new_id
        rooms.save_members(tx, room, moved)
        merge_and_delete.move(tx, old_id, new_id, [it.game_id for it in moved if it.game_id])
        if len(both) == 2:
            _keep_one(tx, room, both)
        save(tx, room)


def save(tx: Transaction, room: Room) -> None:
    """Store a changed room under a new version.

    First, its round's first win may set a closing time, and the round is ended if that time has
    passed or nobody is still playing.
    """
    rounds.settle(tx, room)
    room.version += 1
    rooms.save(tx, room)


def _change_result(room: Room, member: Member, **changes: Any) -> None:
    if room.round:
        room.round.results = [
            it._replace(**changes) if it.member == member.number else it
            for it in room.round.results
        ]


def _keep_one(tx: Transaction, room: Room, both: list[Member]) -> None:
    """Make one member of a player's two, with the more active role and the points of both.

    In a race it plays on at the better of their boards, and the other leaves the standings.
    """
    ranked = [it.member for it in standings.of(tx, room, rounds.shared_game(tx, room))]
    best, worst = sorted(both, key=lambda it: [*ranked, it.number].index(it.number))
    roles = Role.PLAYER, Role.WATCHER, Role.REMOVED, Role.LEFT
    kept, other = sorted((best, worst), key=lambda it: roles.index(it.role))
    kept.points, other.points = kept.points + other.points, 0
    kept.seen_at = max(kept.seen_at, other.seen_at)
    if room.host == other.number:
        room.host = kept.number
    shared = rounds.shared_game(tx, room, lock=True)
    if shared and kept.game_id and other.game_id:
        # The other device's pages now move from this seat, and must not have a move applied twice.
        shared.seats[kept.seat].pages |= shared.seats[other.seat].pages
        games.save_seat(tx, shared, shared.seats[kept.seat])
    elif not shared and best.game_id:
        kept.game_id, other.game_id = best.game_id, worst.game_id
    set_role(tx, room, other, Role.MERGED)
    set_role(tx, room, kept, kept.role)
    if not shared:
        other.game_id = None
        rooms.save_members(tx, room, [other])

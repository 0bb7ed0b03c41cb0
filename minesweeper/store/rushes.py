"""Each player's latest rush, with their best score."""

import json
from dataclasses import replace

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from minesweeper.model.rush import Rush, RushPuzzle
from minesweeper.store.database.prepared import Prepared
from minesweeper.store.tables import rushes

_OF_PLAYER = rushes.c.player_id == bindparam("player")
_FIND = Prepared(select(rushes).where(_OF_PLAYER))
_SAVE_ANSWERS = Prepared(update(rushes).where(_OF_PLAYER).values(answers=bindparam("cells")))


def find(tx: Connection, player_id: str) -> Rush:
    """Return a player's latest rush, or an empty one."""
    for _, best_before, ends_at, puzzles, answers in _FIND.run(tx, {"player": player_id}):
        asked = tuple(map(RushPuzzle._make, json.loads(puzzles)))
        return Rush(best_before, ends_at, asked, tuple(json.loads(answers)))
    return Rush()


def save(tx: Connection, player_id: str, rush: Rush) -> None:
    """Store a player's rush in place of the last. The caller locks the player."""
    tx.execute(delete(rushes).filter_by(player_id=player_id))
    row = player_id, rush.best_before, rush.ends_at, *map(json.dumps, (rush.puzzles, rush.answers))
    tx.execute(insert(rushes).values(row))


def save_answers(tx: Connection, player_id: str, rush: Rush) -> None:
    """Store the answers of a rush that is already stored."""
    _SAVE_ANSWERS.run(tx, {"player": player_id, "cells": json.dumps(rush.answers)})


def raise_best(tx: Connection, player_id: str, score: int) -> None:
    """Make a score from another device or a file the player's best, if it beats their own."""
    if score > (rush := find(tx, player_id)).best:
        save(tx, player_id, replace(rush, best_before=score))


def hand_over(tx: Connection, old_id: str, new_id: str) -> None:
    """Give one player's best score to another, and with it their rush if that is the later one."""
    old, new = find(tx, old_id), find(tx, new_id)
    if old.ends_at > new.ends_at:
        save(tx, new_id, old)
    raise_best(tx, new_id, max(old.best, new.best))
    tx.execute(delete(rushes).filter_by(player_id=old_id))

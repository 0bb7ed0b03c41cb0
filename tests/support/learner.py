from minesweeper.model.lesson import Goal
from minesweeper.play.coach.lessons import quickest
from minesweeper.rules.minefield import Move
from minesweeper.rules.view import FLAG
from minesweeper.solver import odds


def right_moves(attempt):
    """What a task asks for. The caller plays each move on the attempt before taking the next."""
    goal = attempt.task.goal
    if goal in (Goal.PROVE, Goal.CHORD):
        yield from ((Move.FLAG, cell) for cell in attempt.to_flag)
    while not attempt.done:
        if goal is Goal.CLICKS:
            yield tuple(quickest(attempt.minefield)[0])
        elif goal in (Goal.CHORD, Goal.FLAG_AND_CHORD):
            yield next(chords(attempt), None) or (Move.FLAG, attempt.to_flag[0])
        elif goal.is_choice:
            yield Move.REVEAL, (attempt.to_open or attempt.to_flag)[0]
        else:
            cell = min(set(attempt.to_open) & odds(attempt.view).safe)
            yield Move.FLAG if attempt.view.cells[cell] == FLAG else Move.REVEAL, cell


def chords(attempt):
    """The chords that would open a cell that is asked for, on highlighted numbers first."""
    field = attempt.minefield
    for cell in *attempt.task.cells("!"), *range(field.size.cells):
        if set(field.targets(Move.CHORD, cell)) & set(attempt.to_open):
            yield Move.CHORD, cell

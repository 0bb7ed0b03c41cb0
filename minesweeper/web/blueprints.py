"""Every blueprint of the app."""

from minesweeper.web import site
from minesweeper.web.coach import analysis_routes, lesson_routes, puzzle_routes, rush_routes
from minesweeper.web.daily import routes as daily_routes
from minesweeper.web.game import move_routes
from minesweeper.web.game import routes as game_routes
from minesweeper.web.history import import_routes, progress_routes
from minesweeper.web.history import routes as history_routes
from minesweeper.web.players import data_routes, settings_routes
from minesweeper.web.replays import routes as replay_routes
from minesweeper.web.replays import solution_routes
from minesweeper.web.rooms import challenge_routes, match_routes
from minesweeper.web.rooms import routes as room_routes

BLUEPRINTS = [
    module.blueprint
    for module in (
        *(game_routes, move_routes),
        *(room_routes, match_routes, challenge_routes),
        daily_routes,
        *(history_routes, progress_routes, import_routes),
        replay_routes,
        solution_routes,
        *(settings_routes, data_routes),
        *(lesson_routes, puzzle_routes, rush_routes, analysis_routes),
        site,
    )
]

"""What latency costs a racer: python -m benchmarks.latency

Two scripted racers in Chromium play the same moves in the same round, at the same pace. One reaches
the server through a relay that holds every packet for half of the round trip, each way. In the
first half of the rounds they know the board. In the second they wait, as a person must, until the
numbers that prove their next moves are on the screen.
"""

import argparse
import asyncio
import tempfile
import threading
from contextlib import closing, suppress

from playwright.sync_api import Page, sync_playwright

from minesweeper import solver
from minesweeper.model.game import Game
from minesweeper.rules.minefield import Move
from minesweeper.store import Database, games, log
from tests.support.chromium import launch
from tests.support.server import Server

# Plays each batch of cells once the one before it is on the screen, if `waits`.
PLAY = """async ([batches, pace, waits]) => {
  const until = (test) => new Promise((done) => {
    const watcher = new MutationObserver(() => test() && done(watcher.disconnect()));
    watcher.observe(board, { subtree: true, attributes: true });
    if (test()) done(watcher.disconnect());
  });
  await until(() => board.dataset.status === "playing");
  let due = performance.now();
  for (const batch of batches) {
    const cells = batch.map((id) => document.getElementById(id));
    for (const cell of cells) {
      await new Promise((done) => setTimeout(done, (due += pace) - performance.now()));
      cell.click();
    }
    if (!waits) continue;
    await until(() => cells.every((cell) => cell.dataset.state !== "hidden"));
    due = performance.now();
  }
}"""
PACE = 200


def start_relay(port: int, round_trip: int) -> int:
    """Relay connections to a port of this machine with a delay, and return the relay's port."""
    loop = asyncio.new_event_loop()

    async def copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                loop.call_later(round_trip / 2000, writer.write, data)
        loop.call_later(round_trip / 2000, writer.close)

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))

    threading.Thread(target=loop.run_forever, daemon=True).start()
    started = asyncio.run_coroutine_threadsafe(asyncio.start_server(relay, "127.0.0.1", 0), loop)
    return started.result().sockets[0].getsockname()[1]


def plan(game: Game) -> list[list[str]]:
    """Return the ids of the cells to reveal, in batches that are provably safe together."""
    field, batches = game.minefield.untouched(), []
    field.play(Move.REVEAL, game.start)
    while not field.over:
        opened = [it for it in sorted(solver.odds(field.view).safe) if field.play(Move.REVEAL, it)]
        batches.append(["cell-{}-{}".format(*game.size.locate(it)) for it in opened])
    return batches


def race(db: Database, room: str, pages: list[Page], *, waits: bool) -> tuple[int, int, int]:
    """Play a round, and return its number of batches and what the second racer lost to the first.

    That is in ms: first by when the server heard of each finish, and then by their ranked times.
    """
    ids = []
    pages[0].request.post(f"{room}/rounds")
    for page in pages:
        page.wait_for_selector("#board[data-status=ready]")
        ids.append(page.get_attribute("#board", "action").split("/")[-2])
    with db.read() as tx:
        batches = plan(games.find_any(tx, ids[0]))
    for page in pages:
        page.evaluate(f"(plan) => void ({PLAY})(plan)", [batches, PACE, waits])
    for page in pages:
        page.wait_for_selector("#results")
    with db.read() as tx:
        near, far = (games.find_any(tx, it) for it in ids)
        assert len(log.read(tx, near.id)) == len(log.read(tx, far.id))
    heard = far.result.finished_at - near.result.finished_at
    return len(batches), heard, far.clock - near.clock


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4, choices=range(1, 21), metavar="1-20")
    parser.add_argument("--latency", type=int, default=150, help="the round trip, in ms")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(f"{folder}/games.db")
        try:
            browser = launch(playwright)
            ports = [start_relay(server.port, it) for it in (0, asked.latency)]
            pages = [browser.new_page(base_url=f"http://127.0.0.1:{it}") for it in ports]
            fields = {"nickname": "Near", "ending": "all"}
            made = pages[0].request.post("/rooms", form=fields, max_redirects=0)
            room = made.headers["location"]
            pages[1].request.post(f"{room}/join", form={"nickname": "Far"})
            for page in pages:
                page.goto(room)
            print("Waits  Lost by server's time  Lost in ranking")
            with closing(Database(server.database)) as db:
                for waits in [False] * asked.rounds + [True] * asked.rounds:
                    batches, heard, ranked = race(db, room, pages, waits=waits)
                    times = batches - 1 if waits else 0
                    print(f"{times:5}{heard:20} ms{ranked:13} ms", flush=True)
            browser.close()
        finally:
            server.kill()


if __name__ == "__main__":
    main()

"""Clicks in the window through XTEST and watches its pixels. scripts/bench-window runs this."""

import csv
import ctypes
import mmap
import os
import random
import sqlite3
import statistics
import struct
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

IDLE_SECONDS = 10
TIMED_MOVES = 40
PATIENCE = 60
# Long enough for a glide to end.
SETTLE = 0.4


class Cost(NamedTuple):
    """Seconds by the clock, and of the program's processor time."""

    clock: float
    processor: float


def wait_until(is_so: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        if time.monotonic() > deadline:
            sys.exit("The window did not answer.")
        time.sleep(0.0005)


class Screen:
    """An X server whose pixels are in a file."""

    def __init__(self, folder: Path) -> None:
        options = f"-displayfd 1 -noreset -nolisten tcp -screen 0 1920x1080x24 -fbdir {folder}"
        self.server = subprocess.Popen(
            ["Xvfb", *options.split()], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
        self.name = f":{self.server.stdout.readline().strip()}"
        with open(folder / "Xvfb_screen0", "rb") as file:
            self.pixels = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        header = struct.unpack(">25I", self.pixels[:100])
        self.start, self.stride = header[0] + 12 * header[19], header[12]
        self.xlib, self.xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self.xlib.XOpenDisplay.restype = ctypes.c_void_p
        self.display = ctypes.c_void_p(self.xlib.XOpenDisplay(self.name.encode()))

    def colour(self, x: int, y: int) -> bytes:
        at = self.start + y * self.stride + 4 * x
        return self.pixels[at : at + 3]

    def point_at(self, x: int, y: int) -> None:
        self.xtest.XTestFakeMotionEvent(self.display, 0, x, y, 0)
        self.xlib.XFlush(self.display)

    def button(self, is_down: bool) -> None:
        self.xtest.XTestFakeButtonEvent(self.display, 1, is_down, 0)
        self.xlib.XFlush(self.display)


class Window:
    """The program, from its start until its board is on the screen."""

    def __init__(self, program: str, screen: Screen, home: Path) -> None:
        self.program, self.screen, self.db = program, screen, home / "games.db"
        layout = home / "cells.csv"
        home.mkdir(exist_ok=True)
        layout.unlink(missing_ok=True)
        self.env = os.environ | {
            "DISPLAY": screen.name,
            "XDG_CONFIG_HOME": str(home),
            "RANKFILE_DB": str(self.db),
            "RANKFILE_LAYOUT": str(layout),
        }
        began = time.perf_counter()
        self.process = subprocess.Popen([program], env=self.env)
        wait_until(layout.exists)
        with open(layout) as lines:
            self.cells = {name: [int(n) for n in box] for name, *box in csv.reader(lines)}
        wait_until(lambda: self.ground("a4") != self.ground("b4"))
        self.ready = Cost(time.perf_counter() - began, self.processor_time())

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()
        wait_until(lambda: self.ground("a4") == self.ground("b4"))

    def processor_time(self) -> float:
        clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(self.process.pid, ctypes.byref(clock))
        return time.clock_gettime(clock.value)

    def megabytes(self) -> float:
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * mmap.PAGESIZE / 1e6

    def ground(self, square: str) -> bytes:
        """A square's colour at its edge, which no piece covers and the outline of a held one does."""
        x, y, _, height = self.cells[square]
        return self.screen.colour(x + 2, y + height // 2)

    def click(self, square: str, watched: str, settle: float) -> Cost:
        """What it takes from the press on one square until the ground of another changes."""
        x, y, width, height = self.cells[square]
        self.screen.point_at(x + width // 2, y + height // 2)
        time.sleep(settle)
        before, used, began = self.ground(watched), self.processor_time(), time.perf_counter()
        self.screen.button(True)
        wait_until(lambda: self.ground(watched) != before)
        cost = Cost(time.perf_counter() - began, self.processor_time() - used)
        self.screen.button(False)
        return cost

    def new_game(self) -> None:
        people = ["--white", "Player", "--black", "Player"]
        subprocess.run([self.program, "new", "chess", *people], env=self.env, check=True, stdout=subprocess.DEVNULL)
        time.sleep(SETTLE)

    def play(self, db: sqlite3.Connection, dice: random.Random, settle: float) -> tuple[Cost, Cost]:
        """Plays a random move that needs no picker, in a new game if this one has none."""
        query = "SELECT origin, target FROM legal_move WHERE length(move) = 4 ORDER BY move"
        while not (moves := db.execute(query).fetchall()):
            self.new_game()
        origin, target = dice.choice(moves)
        plies = db.execute("SELECT count(*) FROM move_log").fetchone()
        costs = self.click(origin, origin, settle), self.click(target, origin, settle)
        wait_until(lambda: db.execute("SELECT count(*) FROM move_log").fetchone() != plies)
        return costs


def report(title: str, costs: list[Cost]) -> None:
    clock, processor = ([1000 * seconds for seconds in column] for column in zip(*costs))
    median = statistics.median
    print(f"{title:<28}{median(clock):>7.1f} ms{max(clock):>7.1f} ms{median(processor):>9.1f} ms", flush=True)


def measure_starts(program: str, screen: Screen, folder: Path, runs: int) -> None:
    for title in ["Ready, with a new database", "Ready, on a stored game"]:
        costs = []
        for run in range(runs):
            window = Window(program, screen, folder / f"start-{run}")
            costs.append(window.ready)
            window.close()
        report(title, costs)


def measure_play(window: Window, moves: int) -> None:
    window.new_game()
    db, dice = sqlite3.connect(window.db), random.Random(1)
    picks, puts = zip(*(window.play(db, dice, SETTLE) for _ in range(TIMED_MOVES)))
    report("A click that picks up", list(picks))
    report("A click that moves", list(puts))

    time.sleep(2)
    used = window.processor_time()
    time.sleep(IDLE_SECONDS)
    print(f"\nIdle: {100 * (window.processor_time() - used) / IDLE_SECONDS:.2f}% of a core", flush=True)

    for move in range(TIMED_MOVES + 1, moves + 1):
        window.play(db, dice, 0.05)
        if move % max(moves // 5, 1) == 0:
            print(f"Memory after {move:>5} moves: {window.megabytes():.1f} MB", flush=True)


def main(program: str, folder: Path, runs: int, moves: int) -> None:
    screen = Screen(folder)
    try:
        print(f"{'':<28}{'median':>10}{'worst':>10}{'processor':>12}")
        measure_starts(program, screen, folder, runs)
        window = Window(program, screen, folder / "play")
        try:
            measure_play(window, moves)
        finally:
            window.close()
    finally:
        screen.server.terminate()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]), int(sys.argv[4]))

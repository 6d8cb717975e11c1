"""The vacuum exercise: main.py min-max|alpha-beta BOARD DEPTH"""

import math
import sys
from pathlib import Path

Cell = tuple[int, int]
STEPS = {"left": (0, -1), "right": (0, 1), "down": (1, 0), "up": (-1, 0), "stop": (0, 0), "suck": (0, 0)}

algorithm, board, depth = sys.argv[1:]
rows = Path(board).read_text().splitlines()
marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != "x"}
agents = ["c", *sorted(mark for mark in marks.values() if mark.isdigit())]
calls = 0


def search(at: list[Cell], dirt: set[Cell], score: int, ply: int, alpha: float, beta: float) -> tuple[float, str]:
    global calls
    if at[0] in at[1:] or ply == int(depth):
        calls += 1
        return (-100 if at[0] in at[1:] else score), "none"
    turn = ply % len(agents)
    is_random = turn > 0 and int(agents[turn]) % 2 == 0
    if is_random:
        alpha, beta = -math.inf, math.inf
    values: dict[str, float] = {}
    for action, (down, right) in STEPS.items():
        there = (at[turn][0] + down, at[turn][1] + right)
        if there not in marks:
            continue
        cleaned = dirt & {there} if action == "suck" else set()
        gain = len(cleaned) * (1 if turn == 0 else -1)
        moved = [*at[:turn], there, *at[turn + 1 :]]
        values[action] = round(search(moved, dirt - cleaned, score + gain, ply + 1, alpha, beta)[0], 9)
        if turn == 0:
            alpha = max(alpha, values[action])
        elif not is_random:
            beta = min(beta, values[action])
        if algorithm == "alpha-beta" and alpha >= beta:
            break
    if is_random:
        return sum(values.values()) / len(values), "none"
    best = (max if turn == 0 else min)(values, key=values.__getitem__)
    return values[best], best


start = [cell for agent in agents for cell, mark in marks.items() if mark == agent]
value, action = search(start, {cell for cell, mark in marks.items() if mark == "."}, 0, 0, -math.inf, math.inf)
print(f"Action: {action}\nValue: {value:.2f}\nUtil calls: {calls}")

"""The vacuum exercise, on a board that is changed in place and changed back."""

import sys

DIRECTIONS = {"left": (0, -1), "right": (0, 1), "down": (1, 0), "up": (-1, 0)}
ENDLESS = 1000.0


class Solver:
    def __init__(self, path: str, prunes: bool) -> None:
        with open(path) as file:
            self.grid = [list(line) for line in file.read().splitlines()]
        found = {mark: (r, c) for r, row in enumerate(self.grid) for c, mark in enumerate(row) if mark not in "x. "}
        self.agents = [(mark, found[mark]) for mark in sorted(found, key=lambda mark: mark.replace("c", " "))]
        self.prunes = prunes
        self.calls = 0

    def solve(self, left: int, turn: int, score: int, window: tuple[float, float]) -> tuple[float, str]:
        if any(place == self.agents[0][1] for _, place in self.agents[1:]):
            self.calls += 1
            return score - 100, "none"
        if left == 0:
            self.calls += 1
            return score, "none"
        mark, (row, column) = self.agents[turn]
        sign = 1 if mark == "c" else -(int(mark) % 2)
        alpha, beta = window if sign else (-ENDLESS, ENDLESS)
        tried: list[tuple[float, str]] = []
        for action in [*DIRECTIONS, "stop", "suck"]:
            down, right = DIRECTIONS.get(action, (0, 0))
            under = self.grid[row + down][column + right]
            if under == "x":
                continue
            gain = (1 if mark == "c" else -1) if action == "suck" and under == "." else 0
            self.agents[turn] = (mark, (row + down, column + right))
            self.grid[row + down][column + right] = " " if gain else under
            value, _ = self.solve(left - 1, (turn + 1) % len(self.agents), score + gain, (alpha, beta))
            self.grid[row + down][column + right] = under
            self.agents[turn] = (mark, (row, column))
            tried.append((round(value, 9), action))
            alpha = max(alpha, value) if sign > 0 else alpha
            beta = min(beta, value) if sign < 0 else beta
            if self.prunes and alpha >= beta - 1e-9:
                break
        if sign == 0:
            return sum(value for value, _ in tried) / len(tried), "none"
        return max(tried, key=lambda pair: sign * pair[0])


solver = Solver(sys.argv[2], sys.argv[1] == "alpha-beta")
value, action = solver.solve(int(sys.argv[3]), 0, 0, (-ENDLESS, ENDLESS))
print(f"Action: {action}\nValue: {value:.2f}\nUtil calls: {solver.calls}")

"""A Tetris player that keeps the stack low, and makes few holes.

new tetris rows=10; agent mine run="python3 examples/programs/stacker.py"; evaluate mine dfs1 games=20
"""

from typing import Any

from plyground import serve_agent


class Stacker:
    def act(self, sees: dict[str, Any], actions: list[str]) -> str:
        columns = ["".join(column) for column in zip(*sees["board"])]
        tops = [(column + "#").index("#") for column in columns]

        def worth(action: str) -> int:
            cells = sees["placements"][action]
            bottoms = {column: max(row for row, own in cells if own == column) for _, column in cells}
            holes = sum(tops[column] - row - 1 for column, row in bottoms.items())
            return int(sum(row for row, _ in cells) - 8 * holes)

        return max(actions, key=worth)


serve_agent(Stacker())

"""A Wumpus explorer that enters only rooms beside one with no percept.

new wumpus; agent mine run="python3 examples/programs/explorer.py"; evaluate mine logic random
"""

from typing import Any

from plyground import serve_agent

Room = tuple[int, int]
WAYS = {"right": (0, 1), "down": (1, 0), "left": (0, -1), "up": (-1, 0)}


class Explorer:
    def reset(self) -> None:
        self.trail: list[Room] = []
        self.seen: set[Room] = set()
        self.safe: set[Room] = set()

    def act(self, sees: dict[str, Any], actions: list[str]) -> tuple[str, str]:
        here = (sees["row"], sees["column"])
        self.trail = self.trail[: self.trail.index(here) + 1] if here in self.seen else [*self.trail, here]
        self.seen.add(here)
        around = {(here[0] + down, here[1] + right): way for way, (down, right) in WAYS.items()}
        if not {"breeze", "stench"} & set(sees["percepts"]):
            self.safe |= {room for room in around if 0 <= room[0] < sees["rows"] and 0 <= room[1] < sees["columns"]}
        if "glitter" in sees["percepts"]:
            return "grab", "it glitters"
        for room, way in around.items():
            if room in self.safe - self.seen and not sees["gold"]:
                return way, f"{room} is new, and safe"
        return (around[self.trail[-2]], "going back") if len(self.trail) > 1 else ("climb", "nothing is left to do")


serve_agent(Explorer())

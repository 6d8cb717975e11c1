"""An agent, served to plyground."""

from __future__ import annotations

from typing import Any, Protocol

from ._serving import Message, serve


class Agent(Protocol):
    """It may also have `reset()`, which is called before each game."""

    def act(self, sees: dict[str, Any], actions: list[str], /) -> str | tuple[str, str]:
        """One of `actions`, perhaps with a reason."""


def serve_agent(agent: Agent) -> None:
    """Plays `agent`'s games for `agent NAME run="..."`, until plyground has no more."""

    def answer(question: Message) -> Message:
        if question["ask"] != "act":
            raise ValueError("this program serves an agent, and was started as a game")
        if question["step"] == 0 and hasattr(agent, "reset"):
            agent.reset()
        choice = agent.act(question["sees"], question["actions"])
        if isinstance(choice, tuple) and str(choice) not in question["actions"]:
            return {"action": str(choice[0]), "reason": str(choice[1])}
        return {"action": str(choice)}

    serve(answer)

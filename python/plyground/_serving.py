"""The loop that answers plyground's questions, one JSON object a line."""

from __future__ import annotations

import json
import os
import sys
import traceback
from collections.abc import Callable
from typing import Any

Message = dict[str, Any]


def serve(answer: Callable[[Message], Message]) -> None:
    """Until the input ends. The standard streams are taken over, so that no `print` or `input` gets in between."""
    questions = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    if questions.isatty():
        print('This program is for plyground to start, with `run="..."`. Ctrl-C ends it.', file=sys.stderr)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    for line in questions:
        try:
            reply = json.dumps(answer(json.loads(line)), allow_nan=False)
        except Exception as error:
            traceback.print_exc()
            reply = json.dumps({"error": f"{type(error).__name__}: {error}"})
        replies.write(reply.encode() + b"\n")
        replies.flush()

"""The loop that answers plyground's questions, one JSON object a line."""

from __future__ import annotations

import functools
import json
import os
import sys
import traceback
from collections.abc import Callable
from typing import Any, BinaryIO

Message = dict[str, Any]


@functools.cache
def take_streams() -> tuple[BinaryIO, BinaryIO]:
    """The real input and output. The standard ones are put aside, so that no `print` or `input` gets in between."""
    questions = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    return questions, replies


# Where plyground has started this program, what it prints while it sets itself up must not be taken for a reply.
if os.environ.pop("PLYGROUND_ASKS", None):
    take_streams()


def serve(answer: Callable[[Message], Message]) -> None:
    """Until the input ends."""
    questions, replies = take_streams()
    if questions.isatty():
        print('This program is for plyground to start, with `run="..."`. Ctrl-C ends it.', file=sys.stderr)
    for line in questions:
        try:
            reply = json.dumps(answer(json.loads(line)), allow_nan=False)
        except Exception as error:
            traceback.print_exc()
            reply = json.dumps({"error": f"{type(error).__name__}: {error}"})
        replies.write(reply.encode() + b"\n")
        replies.flush()

"""Chess by python-chess (`pip install chess`), valued by material. An argument is a position in FEN.

new game run="python3 examples/programs/python_chess.py"; set depth 3; count mm
"""

import sys

import chess

from plyground import serve_game

WORTH = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


class Chess:
    initial = chess.Board(*sys.argv[1:])
    max_player = "white"

    def key(self, board: chess.Board) -> str:
        return board.fen()

    def to_move(self, board: chess.Board) -> str:
        return chess.COLOR_NAMES[board.turn]

    def actions(self, board: chess.Board) -> list[chess.Move]:
        return list(board.legal_moves)

    def result(self, board: chess.Board, move: chess.Move) -> chess.Board:
        after = board.copy(stack=False)
        after.push(move)
        return after

    def terminal_test(self, board: chess.Board) -> bool:
        return board.is_game_over()

    def utility(self, board: chess.Board, player: str) -> float:
        return (-1000 if board.turn == chess.WHITE else 1000) if board.is_checkmate() else 0

    def evaluate(self, board: chess.Board) -> float:
        return sum(WORTH.get(piece.piece_type, 0) * (1 if piece.color else -1) for piece in board.piece_map().values())


serve_game(Chess())

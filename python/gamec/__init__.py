"""Board games from their rules, compiled to native code as they are loaded.

`gamec.gym` and `gamec.aec` hold the environments for learning, and need Gymnasium.
"""

from pathlib import Path

from gamec import _native
from gamec.batch import Batch
from gamec.errors import Diagnostic, Error, Fault, IllegalMove, InputError, RulesError
from gamec.game import Game, Plane, games, load, loads
from gamec.state import CHANCE, REFEREE, Piece, State

__all__ = [
    "CHANCE",
    "REFEREE",
    "Batch",
    "Diagnostic",
    "Error",
    "Fault",
    "Game",
    "IllegalMove",
    "InputError",
    "Piece",
    "Plane",
    "RulesError",
    "State",
    "games",
    "load",
    "loads",
]
__version__ = _native.version

_native.set_library_root(str(Path(__file__).resolve().parent / "library"))

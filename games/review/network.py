"""A small neural network that gives the first side's chance to win.

It sums up each pawn, then each seat from its pawns, then each side from its seats and its rivals. All pawns, seats and
sides share their weights, so the answer does not depend on who sits where.
"""

from contextlib import AbstractContextManager
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from .features import Features, Floats

Weights = dict[str, Floats]

PAWN_UNITS, SEAT_UNITS, SIDE_UNITS = 48, 96, 48


_THREADS = ThreadpoolController()


def one_thread() -> AbstractContextManager[object]:
    """Keeps numpy to one thread. With such small matrices, more would only spin on the cores that others need."""
    limited: AbstractContextManager[object] = _THREADS.limit(limits=1, user_api="blas")
    return limited


class Layers(NamedTuple):
    """What each layer was given, and what came out. A row is one pawn, seat or side."""

    pawns: Floats
    seat_inputs: Floats
    seats: Floats
    side_inputs: Floats
    sides: Floats
    chances: Floats


def random_weights(example: Features, random: np.random.Generator) -> Weights:
    of_pawn, of_seat = example.pawns.shape[2], example.seats.shape[2]
    shapes = {
        "pawn": (of_pawn, PAWN_UNITS),
        "pawn_from_seat": (of_seat, PAWN_UNITS),
        "seat": (PAWN_UNITS + of_seat, SEAT_UNITS),
        "side": (2 * SEAT_UNITS, SIDE_UNITS),
        "score": (SIDE_UNITS,),
    }
    weights = {name: random.normal(0, 0.8 / shape[0] ** 0.5, shape) for name, shape in shapes.items()}
    weights["side_bias"] = np.zeros(SIDE_UNITS)
    return {name: values.astype(np.float32) for name, values in weights.items()}


def forward(weights: Weights, features: Features) -> Layers:
    count = len(features.seats)
    of_seats = _rows(features.seats)
    pawns = (_rows(features.pawns) @ weights["pawn"]).reshape(count * 4, 4, -1)
    pawns += (of_seats @ weights["pawn_from_seat"])[:, None]
    np.maximum(pawns, 0, out=pawns)
    seat_inputs = np.concatenate([np.einsum("spu->su", pawns), of_seats], axis=1)
    seats = np.maximum(seat_inputs @ weights["seat"], 0)
    teams = seats.reshape(count, 2, 2, -1).sum(1)
    side_inputs = _rows(np.concatenate([teams, teams[:, ::-1]], axis=2))
    sides = np.maximum(side_inputs @ weights["side"] + weights["side_bias"], 0)
    scores = (sides @ weights["score"]).reshape(count, 2)
    chances = (1 + np.tanh((scores[:, 0] - scores[:, 1]) / 2)) / 2
    return Layers(pawns, seat_inputs, seats, side_inputs, sides, chances)


def gradients(weights: Weights, features: Features, targets: Floats) -> Weights:
    """Gives the gradient of the mean cross-entropy between the network's chances and the targets."""
    layers, count = forward(weights, features), len(targets)
    error = (layers.chances - targets) / count
    scores = np.stack([error, -error], axis=1).ravel()
    sides = scores[:, None] * weights["score"] * (layers.sides > 0)
    own, rival = np.split((sides @ weights["side"].T).reshape(count, 2, -1), 2, axis=2)
    seats = _rows(np.tile(own + rival[:, ::-1], (1, 2, 1))) * (layers.seats > 0)
    pawns = (seats @ weights["seat"][:PAWN_UNITS].T)[:, None] * (layers.pawns > 0)
    return {
        "pawn": _rows(features.pawns).T @ _rows(pawns),
        "pawn_from_seat": _rows(features.seats).T @ np.einsum("spu->su", pawns),
        "seat": layers.seat_inputs.T @ seats,
        "side": layers.side_inputs.T @ sides,
        "side_bias": sides.sum(0),
        "score": scores @ layers.sides,
    }


def _rows(array: Floats) -> Floats:
    return array.reshape(-1, array.shape[-1])

"""A training loop that can be killed and taken up again, with the same result."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import nn

from sumlab.core.progress import progress
from sumlab.tables.parquet import replacing

CHECKPOINT_SECONDS = 120
WARM_UP = 0.1  # of the steps; the rate then falls to 0


def fine_tune(
    network: nn.Module,
    batches: Sequence[Any],
    loss_of: Callable[[Any], Any],
    rate: float,
    seed: int,
    checkpoint: Path | None,
) -> None:
    """One step for each batch."""
    optimizer = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.01, fused=True)
    done, saved_at = 0, time.monotonic()
    if checkpoint and checkpoint.is_file():
        state = torch.load(checkpoint, weights_only=True, map_location="cpu")
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
        done = state["done"]
    network.train()
    for step in progress(range(done, len(batches)), "training steps"):
        # Dropout and the rate follow from the step alone, so a checkpoint need not hold them.
        torch.manual_seed(seed + step)
        optimizer.param_groups[0]["lr"] = rate * _share_of_rate((step + 0.5) / len(batches))
        optimizer.zero_grad()
        loss_of(batches[step]).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        if checkpoint and time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
            parts = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
            with replacing(checkpoint) as partial:  # a kill now leaves the last one whole
                torch.save(parts | {"done": step + 1}, partial)
            saved_at = time.monotonic()
    network.eval()


def _share_of_rate(share_done: float) -> float:
    return min(share_done / WARM_UP, (1 - share_done) / (1 - WARM_UP))

"""NJUST's torch networks."""

from collections import OrderedDict
from typing import Any

import torch
from torch import nn

from sumlab.core.documents import Array
from sumlab.core.hub import device

BATCH = 32


class Recurrent(nn.Module):
    """Texts are padded at the front, so the last state is that of the last word."""

    def __init__(self, kind: str, inputs: int, outputs: int) -> None:
        super().__init__()
        self.recurrence = {"lstm": nn.LSTM, "rnn": nn.RNN}[kind](inputs, 128, batch_first=True)
        self.head = nn.Sequential(nn.Linear(128, 64), nn.ReLU(), nn.Linear(64, outputs))

    def forward(self, matrices: torch.Tensor) -> torch.Tensor:
        return self.head(self.recurrence(matrices)[0][:, -1])


def build(kind: str, rows: Array, outputs: int) -> nn.Module:
    if kind != "mlp":
        return Recurrent(kind, rows.shape[-1], outputs)
    hidden = (nn.Linear(rows[0].size, 128), nn.ReLU(), nn.Linear(128, 64), nn.ReLU())
    return nn.Sequential(nn.Flatten(), *hidden, nn.Linear(64, outputs))


def fit_network(
    kind: str,
    rows: Array,
    labels: Array,
    seed: int,
    epochs: int,
    optimizer: str = "adam",
    loss: str = "bce",
) -> OrderedDict[str, Any]:
    """`labels` is (rows, outputs). Dense layers and optimizers have Keras's defaults."""
    torch.manual_seed(seed)
    network = build(kind, rows, labels.shape[1])
    # From torch's own, smaller first weights, 20 epochs hardly fit mean fastText vectors.
    for layer in network.modules():
        if isinstance(layer, nn.Linear):
            nn.init.xavier_uniform_(layer.weight)
            nn.init.zeros_(layer.bias)
    network.to(device())
    inputs, targets = (
        torch.as_tensor(a, dtype=torch.float32, device=device()) for a in (rows, labels)
    )
    if optimizer == "adam":
        stepper = torch.optim.Adam(network.parameters(), 1e-3, eps=1e-7, fused=True)
    else:
        stepper = torch.optim.RMSprop(network.parameters(), 1e-3, alpha=0.9, eps=1e-7)
    for _ in range(epochs):
        for batch in torch.randperm(len(rows)).split(BATCH):
            margins = network(inputs[batch])
            if loss == "bce":
                error = nn.functional.binary_cross_entropy_with_logits(margins, targets[batch])
            else:
                error = nn.functional.mse_loss(margins.sigmoid(), targets[batch])
            stepper.zero_grad()
            error.backward()
            stepper.step()
    return network.cpu().state_dict()


def network_probabilities(kind: str, state: OrderedDict[str, Any], rows: Array) -> Array:
    network = build(kind, rows, len(next(reversed(state.values()))))
    network.load_state_dict(state)
    with torch.inference_mode():
        inputs = torch.as_tensor(rows, dtype=torch.float32, device=device())
        return network.to(device())(inputs).sigmoid().cpu().numpy()

"""A deep learner as a safetensors file."""

from pathlib import Path
from typing import TYPE_CHECKING

from safetensors import SafetensorError

from tutee.errors import BadInputError
from tutee.extras import needs

if TYPE_CHECKING:
    from tutee.greeting.deep.learner import DeepLearner

with needs("deep"):
    import torch
    from safetensors.torch import load_file, save_file


def save(learner: "DeepLearner", path: Path, *, whole: bool = False) -> None:
    """`whole` adds the optimiser and the replay memory, with its frames, so that training can go on from here."""
    tensors = {f"streams.{name}": weight.contiguous() for name, weight in learner.streams.state_dict().items()}
    tensors["steps"] = torch.tensor(learner.steps)
    if whole:
        for index, state in learner.optimiser.state_dict()["state"].items():
            tensors |= {f"optimiser.{index}.{name}": value.contiguous() for name, value in state.items()}
        tensors |= {f"replay.{name}": torch.from_numpy(array) for name, array in learner.replay.arrays().items()}
    partial = path.with_name(f"{path.name}.part")
    try:
        save_file(tensors, partial)
        partial.replace(path)  # An interruption leaves the last whole file.
    except (OSError, SafetensorError) as error:
        raise BadInputError(f"cannot write {path}: {getattr(error, 'strerror', None) or error}") from None


def load(learner: "DeepLearner", path: Path, *, whole: bool = False) -> None:
    try:
        tensors = load_file(path)
    except (OSError, SafetensorError) as error:
        raise BadInputError(f"cannot read {path} as safetensors: {getattr(error, 'strerror', None) or error}") from None

    def part(prefix: str) -> dict[str, torch.Tensor]:
        return {name.removeprefix(prefix): tensor for name, tensor in tensors.items() if name.startswith(prefix)}

    weights, steps, own = part("streams."), tensors.get("steps", torch.zeros(0)), learner.streams.state_dict()
    shapes = [{name: weight.shape for name, weight in one.items()} for one in (weights, own)]
    if shapes[0] != shapes[1] or steps.shape or not all(one.isfinite().all() for one in (steps, *weights.values())):
        raise BadInputError(f"{path} does not hold the weights of this greeting method")
    learner.streams.load_state_dict(weights)
    learner.steps = max(int(steps), 0)
    if whole:
        state = {
            index: {name: _laid_out(value, weight) for name, value in part(f"optimiser.{index}.").items()}
            for index, weight in enumerate(learner.streams.parameters())
        }
        learner.optimiser.load_state_dict(learner.optimiser.state_dict() | {"state": state})
        learner.replay.restore({name: tensor.numpy().copy() for name, tensor in part("replay.").items()})
    learner.wake()


def _laid_out(value: torch.Tensor, weight: torch.Tensor) -> torch.Tensor:
    """The fused optimiser walks a weight and its moments in memory order, so they must have the same."""
    return torch.empty_like(weight).copy_(value) if value.shape == weight.shape else value.clone()

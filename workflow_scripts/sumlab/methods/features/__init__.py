"""Feature tables. Each file here is one method."""

from collections.abc import Sequence

from sumlab.core.documents import Array, Document
from sumlab.core.hub import local_files, model_label
from sumlab.methods.base import Context, Declaration, Method, Need


def neural_declaration(
    role: str, model: str, needs: Sequence[Need] = (), requires: Sequence[str] = ()
) -> Declaration:
    """For a featurizer that runs a pretrained model. The signature names it by its `role`."""
    return Declaration(
        environment="neural",
        needs=needs,
        requires=requires,
        files=local_files(model),
        label=f"{role}:{model_label(model)}",
        mem_mb=2000,
        minutes=30,
        gpu=True,
    )


class Featurizer(Method):
    def predict(self, document: Document, context: Context) -> dict[str, Array]:
        """Columns of one shape: all (queries, sentences), or all (sentences,)."""
        raise NotImplementedError

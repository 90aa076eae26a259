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
    """The base class of feature tables, which a study computes once for all methods that need them.

    Define `predict`, and name the file under `features`. A method then declares
    `Need("features", name)`, and reads the columns with `context.features(name, document)`.
    Parameters, `fit` and `declare` are as for a `Summarizer`.

    Examples
    --------
    >>> import sumlab
    >>> class Lengths(sumlab.Featurizer):
    ...     def predict(self, document, context):
    ...         return {"words": [len(sentence.split()) for sentence in document.sentences]}
    >>> Lengths().predict(sumlab.Document("d", ["It rained.", "So we left."]), None)
    {'words': [2, 3]}
    """

    def predict(self, document: Document, context: Context) -> dict[str, Array]:
        """Columns by name, which are stored as 32-bit floats.

        They have one shape: all (queries, sentences), or all (sentences,).
        """
        raise NotImplementedError

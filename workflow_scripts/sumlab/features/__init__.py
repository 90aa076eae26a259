"""Feature tables. Each file here is one method."""

from collections.abc import Sequence

from sumlab.core.documents import Array, Document
from sumlab.core.errors import InputError
from sumlab.core.pretrained import local_files, model_label
from sumlab.method import Context, Declaration, Method, Need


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

    def run(self, document: Document, context: Context) -> dict[str, Array]:
        if "queries" in self.declaration().requires and not document.queries:
            return {}
        return self.output_from(self.predict(document, context), document, context)

    def output_from(
        self, predicted: dict[str, Array], document: Document, context: Context
    ) -> dict[str, Array]:
        import numpy as np

        with np.errstate(over="ignore"):
            columns = {name: np.asarray(column, "float32") for name, column in predicted.items()}
        count = len(document.sentences)
        shapes = {column.shape for column in columns.values()}
        if not (shapes <= {(count,)} or shapes == {(len(document.queries), count)}):
            raise InputError(
                f"its columns have the shapes {sorted(shapes)}; all must be {(count,)}, "
                f"or all {(len(document.queries), count)}"
            )
        for name, column in columns.items():
            if (np.isinf(column) & np.isfinite(np.asarray(predicted[name], float))).any():
                raise InputError(f"the column '{name}' is too large for the table's 32-bit floats")
        return columns

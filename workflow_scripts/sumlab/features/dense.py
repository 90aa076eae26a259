"""The cosine of a pretrained encoder's vectors, for each (citance, sentence) pair."""

from sumlab.core.documents import Array, Document
from sumlab.core.pretrained import local_files, model_label
from sumlab.features import Featurizer
from sumlab.method import Context, Declaration
from sumlab.text.markers import without_markers


class Dense(Featurizer):
    model: str = "sentence-transformers/all-MiniLM-L6-v2"  # on the Hugging Face hub, or a folder

    def declare(self) -> Declaration:
        label = f"encoder:{model_label(self.model)}"
        return Declaration(
            environment="neural",
            requires=["queries"],
            files=local_files(self.model),
            label=label,
            mem_mb=2000,
            minutes=30,
            gpu=True,
        )

    def predict(self, document: Document, context: Context) -> dict[str, Array]:
        from sumlab.learning.encoders import bi_encoder
        from sumlab.learning.views import views

        texts = [query.text for query in document.queries] + document.sentences
        vectors = bi_encoder(self.model).encode(
            [*map(without_markers, texts)], batch_size=16, normalize_embeddings=True
        )
        count = len(document.queries)
        cosines = vectors[:count] @ vectors[count:].T
        return views("dense", cosines) | {"dense": cosines}

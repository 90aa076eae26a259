"""A pretrained encoder's vector for each sentence, with one column a dimension."""

from dataclasses import replace

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Declaration
from sumlab.methods.features import Featurizer, neural_declaration


class Embeddings(Featurizer):
    model: str = "sentence-transformers/all-MiniLM-L6-v2"  # on the Hugging Face hub, or a folder

    def declare(self) -> Declaration:
        return replace(neural_declaration("encoder", self.model), by_text=True)

    def predict(self, document: Document, context: Context) -> dict[str, Array]:
        from sumlab.methods.learning.encoders import bi_encoder

        vectors = bi_encoder(self.model).encode(document.sentences, batch_size=16)
        return {f"dimension_{number}": column for number, column in enumerate(vectors.T)}

"""Run the encoder with ONNX Runtime, for the log-odds of each sentence."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from joblib import cpu_count
from safetensors import safe_open
from scipy.special import logsumexp

from impactbook.coding.encoder.base import WEIGHTS_FILE
from impactbook.coding.encoder.graph import position_buckets, token_scorer
from impactbook.coding.encoder.windows import (
    MOST_TOKENS,
    PAD,
    batches,
    load_tokenizer,
    padded,
    windows_of,
)

_GPU, _CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
_BATCH_TOKENS = {_GPU: 16_000, _CPU: 600}


class Scorer:
    """`quantised` runs a CPU on 8-bit weights. A GPU has no need of them."""

    def __init__(self, base: Path, adapter: Mapping[str, np.ndarray], quantised: bool) -> None:
        providers = [each for each in (_GPU, _CPU) if each in onnxruntime.get_available_providers()]
        self._tokenizer, self._outputs = load_tokenizer(base), len(adapter["head.bias"])
        with safe_open(base / WEIGHTS_FILE, "numpy") as stored:
            self._words = stored.get_tensor("embeddings.word_embeddings.weight")
            self._places = stored.get_tensor("embeddings.position_embeddings.weight")[PAD + 1 :]
            by_bucket = stored.get_tensor("encoder.relative_attention_bias.weight")
            model = token_scorer(stored.get_tensor, adapter, quantised and _GPU not in providers)
        self._bias = by_bucket.T[:, position_buckets(MOST_TOKENS + 2)]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = cpu_count(only_physical_cores=True)  # a container's share
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(model, options, providers)

    def __call__(self, texts: Sequence[Sequence[str]], averaged: bool = False) -> np.ndarray:
        """Sentence by output, the statements end to end.

        A sentence takes a soft maximum of its tokens or, if `averaged`, their mean.
        """
        windows = windows_of(texts, self._tokenizer)
        scores = np.full((sum(map(len, texts)), self._outputs), -np.inf)
        for group in batches(windows, _BATCH_TOKENS[self._session.get_providers()[0]]):
            batch = padded([windows[at] for at in group])
            for at, by_token in zip(group, self._token_scores(batch.tokens), strict=True):
                sentences = windows[at].sentences
                for number in np.unique(sentences[1:-1]):
                    own = by_token[np.flatnonzero(sentences == number)]
                    pooled = own.mean(0) if averaged else logsumexp(own, 0) - np.log(len(own))
                    scores[number] = np.maximum(scores[number], pooled)  # if it was cut in parts
        return scores

    def _token_scores(self, tokens: np.ndarray) -> np.ndarray:
        size = tokens.shape[1]
        hidden = np.where(tokens == PAD, np.float32(-1e4), np.float32(0))[:, None, None]
        inputs = {
            "embeddings": self._words[tokens] + self._places[:size],
            "bias": self._bias[:, :size, :size] + hidden,
        }
        return self._session.run(None, inputs)[0]

"""Random streams named by their use, so that no result depends on cores, shards or order."""

import hashlib


def stream_seed(*keys: object) -> int:
    """A 31-bit seed, which every library accepts."""
    digest = hashlib.sha256("\0".join(map(str, keys)).encode()).digest()
    return int.from_bytes(digest[:4], "big") >> 1

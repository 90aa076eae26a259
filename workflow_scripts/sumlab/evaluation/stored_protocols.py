"""The protocol of a study's stored output."""

from sumlab.evaluation.protocols import protocol_of
from sumlab.methods.running.stored import StoredOutput
from sumlab.tables.predictions import read_given


def protocol_of_stored(stored: StoredOutput, queries_from_references: bool) -> str:
    system, given = stored.system, read_given(stored.paths())
    return system.protocol or protocol_of(system.task, given, queries_from_references)

"""Getting replies to many requests: from the cache where it has them, and else from the model."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import TYPE_CHECKING, Any, NamedTuple

from sumlab.core import cache
from sumlab.core.errors import DocumentError, InputError
from sumlab.core.progress import progress, tell
from sumlab.core.provenance import notes
from sumlab.llm.local import LocalModel
from sumlab.llm.prompts import Request
from sumlab.llm.replies import (
    NoReply,
    NotReadWhole,
    Received,
    Reply,
    Unusable,
    check_whose_limit,
    checked,
)
from sumlab.llm.server import Server
from sumlab.llm.usage import Usage, new_requests

if TYPE_CHECKING:
    from sumlab.llm import LanguageModel

# Where failures are let pass, this many in a row at the start still stop the run. Fewer requests
# stop it if they all fail, unless they are too few to tell.
FIRST_REPLIES, TOO_FEW_TO_TELL = 5, 2

Outcome = Reply | Unusable


class _Question(NamedTuple):
    """A request with its prompt, and its place in the cache."""

    request: Request
    prompt: str
    entry: cache.Entry


class Asker:
    def __init__(
        self,
        settings: "LanguageModel",
        scoped: Callable[[object], object] = lambda key: key,
        check: Callable[[Reply], object] = lambda reply: None,
    ) -> None:
        """`scoped` makes the cache's key of a request's. `check` raises `Unusable` for a reply
        that is whole, but of no use to the caller."""
        self._settings, self._scoped, self._check = settings, scoped, check
        self._stopped = Event()
        self._model = Server(settings, self._stopped) if settings.base_url else LocalModel(settings)
        self._paid: list[Received] = []

    def is_cached(self, requests: Sequence[Request]) -> dict[str, bool]:
        """For each distinct request, by its name in the cache: whether a usable reply is there."""
        questions = map(self._question, requests)
        return {each.entry.path.stem: self._stored(each) is not None for each in questions}

    def replies(
        self, requests: Sequence[Request], may_fail: bool = False, has_worked: bool = False
    ) -> list[Outcome]:
        """Equal requests are sent once.

        An unusable reply stops the run, unless `may_fail` lets it pass. Even then the first replies
        must not all fail, unless the model `has_worked` before.
        """
        questions = list(map(self._question, requests))
        distinct = {each.entry.path: each for each in reversed(questions)}
        found: dict[Any, Outcome | None] = {p: self._stored(each) for p, each in distinct.items()}
        new = [each for path, each in reversed(distinct.items()) if found[path] is None]
        cache.check_writable(each.entry for each in new)
        is_on_trial = may_fail and not has_worked and len(new) == len(distinct)
        if new and self._settings.base_url:
            print(f"{self._settings.title}: {new_requests(len(new))}", file=sys.stderr)
        try:
            first = new[:FIRST_REPLIES] if is_on_trial else []
            found |= dict(self._ask_all(first, may_fail))
            self._check_first(first, [found[each.entry.path] for each in first])
            found |= dict(self._ask_all(new[len(first) :], may_fail))
        except BaseException:
            self._stopped.set()
            self._report_usage(tell)
            raise
        self._model.close()
        cache.note_use()
        self._report_usage(lambda line: print(line, file=sys.stderr))
        return [self._for(each.request, found[each.entry.path]) for each in questions]

    # The cache

    def _question(self, request: Request) -> _Question:
        prompt = request.prompt(self._settings.input_words)
        return _Question(request, prompt, self._entry(prompt, request.seed, self._settings.limit))

    def _entry(self, prompt: str, seed: int, limit: int | None) -> cache.Entry:
        """Its key has all that decides a reply. Stored replies are lost if its shape changes."""
        temperature, extra = self._settings.temperature, self._settings.extra
        key = [self._model.identity, limit, temperature, prompt, seed if temperature else 0]
        return cache.Entry(self._scoped([*key, extra] if extra else key))

    def _stored(self, question: _Question) -> Reply | None:
        reply = self._read(question.entry, question.prompt)
        if reply is None and self._settings.limit is None:
            # A reply that ended by itself under the earlier default limit is the same without it.
            limit = self._settings.earlier_limit
            entry = self._entry(question.prompt, question.request.seed, limit)
            reply = self._read(entry, question.prompt)
            return None if reply and reply.hit_limit else reply
        return reply

    def _read(self, entry: cache.Entry, prompt: str) -> Reply | None:
        """Earlier releases stored replies unchecked, so one that fails now is asked for again."""
        with suppress(LookupError, NoReply, Unusable):
            text, hit_limit, was_cut = entry.read()
            return self._usable(Received(text, "length" if hit_limit else "stop", was_cut), prompt)
        return None

    def _usable(self, received: Received, prompt: str) -> Reply:
        reply = checked(received, prompt)
        if self._settings.base_url:
            check_whose_limit(received, self._settings.sent_limit)
        self._check(reply)
        return reply

    # The model

    def _ask(self, question: _Question) -> Reply | None:
        """None where the run was stopped while this waited for another process."""
        with question.entry.locked():
            if (reply := self._read(question.entry, question.prompt)) or self._stopped.is_set():
                return reply
            received = self._model.ask(question.request)
            self._paid.append(received)
            reply = self._usable(received, question.prompt)
            question.entry.write([received.text, reply.hit_limit, reply.was_cut])
            return reply

    def _ask_all(self, questions: list[_Question], may_fail: bool) -> list[tuple[Any, Any]]:
        """After a failure, no request is started, but those that were sent are still cached."""
        outcomes: list[tuple[Any, Any]] = []
        failures: list[Exception] = []

        def ask(question: _Question) -> None:
            try:
                if not self._stopped.is_set():
                    outcomes.append((question.entry.path, self._ask(question)))
            except Exception as error:
                if may_fail and isinstance(error, Unusable):
                    outcomes.append((question.entry.path, error))
                else:
                    failures.append(self._explained(error, question.request.document))
                    self._stopped.set()

        threads = self._settings.concurrency if self._settings.base_url else 0
        done = _calling(ask, questions, threads)
        for _ in zip(progress(questions, self._settings.title), done, strict=True):
            pass
        if failures:
            raise failures[0]
        return outcomes

    def _check_first(self, first: list[_Question], outcomes: list[Outcome | None]) -> None:
        """A long document that was cut says nothing of the replies to the others."""
        failed = [
            o for o in outcomes if isinstance(o, Unusable) and not isinstance(o, NotReadWhole)
        ]
        if len(failed) == len(first) > TOO_FEW_TO_TELL:
            raise InputError(
                f"none of the first {len(first)} replies from {self._settings.title} can be used, "
                f"so no more were asked for. For the document '{first[0].request.document}', "
                f"{failed[0]}"
            )

    def _explained(self, error: Exception, document: str) -> Exception:
        if not isinstance(error, NoReply | Unusable):
            return error
        way_on = self._settings.how_to_skip if isinstance(error, Unusable) else ""
        return DocumentError(
            document,
            f"{self._settings.title} gave no reply that can be used: {error}. {way_on}"
            "The replies so far are kept, so a rerun goes on from here",
        )

    def _for(self, request: Request, outcome: Outcome | None) -> Outcome:
        assert outcome is not None
        if isinstance(outcome, Reply) and request.is_cut_by(self._settings.input_words):
            return outcome._replace(was_cut=True)
        return outcome

    def _report_usage(self, show: Callable[[str], None]) -> None:
        if self._paid and self._settings.base_url:
            usage, title = Usage.of(self._paid), self._settings.title
            show(f"{title}: {usage}")
            totals = notes.setdefault("usage", {})
            totals[title] = Usage.total([usage, totals.get(title, Usage())])


def _calling(function: Callable[[Any], None], items: Sequence[Any], threads: int) -> Iterator[None]:
    """Yields as each call ends. With no threads, the calls run in this one.

    The threads are daemons, as a `ThreadPoolExecutor` would make Ctrl-C wait for a hung server.
    """
    if not threads:
        yield from map(function, items)
        return
    waiting, ended = SimpleQueue[Any](), SimpleQueue[None]()

    def work() -> None:
        with suppress(Empty):
            while True:
                function(waiting.get_nowait())
                ended.put(None)

    for item in items:
        waiting.put(item)
    for _ in range(min(threads, len(items))):
        Thread(target=work, daemon=True).start()
    for _ in items:
        yield ended.get()

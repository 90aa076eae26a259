"""The metric `judge`: reading a rating, and what it does without one."""

import pytest

import sumlab
from servers import cached_files, error, numbered, reply
from sumlab import Document
from sumlab.llm.ratings import rating_in
from sumlab.metrics import Case
from sumlab.metrics.judge import Judge
from sumlab.scoring import Scoring


def ratings(server, documents, **params):
    judge = Judge(model="m", base_url=server.url, **params)
    cases = [Case(document.id, "It flows.", [], document) for document in documents]
    return [counted["judge"] for counted in judge.count(cases, Scoring())]


@pytest.mark.parametrize(
    ("text", "rating"),
    [("4", 4), ("4.", 4), ("2/5", 2), ("4\n\nAll 3 claims hold.", 4), ("Rating (1-5): **3.5**.", 3.5),
     ("2 minor errors.\nRating: 4", 4), ("It has 2 errors. Final score: 3 out of 5", 3), ("**Rating:**\n4", 4),
     ("Rating: [[4]]", 4), ("Rating: 4 - mostly true", 4), ("I give it 5 out of 5", 5),
     ('{"score": 4}', 4), ('```json\n{"errors": 2, "rating": "4"}\n```', 4),
     ("I cannot rate this: source 1 is missing.", None), ("As GPT-4 I cannot rate.", None),
     ("2 out of 5 claims hold.", None), ("1. The source is missing.", None), ("Errors:\n2", None),
     ("Rating: 3 or 4", None), ("Rating: 3-4", None), ("Rating: 3,5", None), ("Rating: 4/10", None),
     ("Rating: 2\nRating: 4", None), ("Rating: 1 to 5 is not possible", None), ("Rating: N/A", None),
     ("3 or 4", None), ("9", None), ("Rating: -1", None), ("Fine.", None)],
)  # fmt: skip
def test_reading_a_rating(text, rating):
    assert rating_in(text, (1, 5)) == rating


@pytest.mark.parametrize(
    ("text", "highest", "rating"),
    [("4\n\nAll 3 of its", 5, 4), ("All 3 of its", 5, None), ("Rating: 1", 10, None), ("1", 10, None), ("4", 5, 4)],
)  # fmt: skip
def test_reading_a_reply_that_hit_its_limit(text, highest, rating):
    assert rating_in(text, (1, highest), hit_limit=True) == rating


def test_a_judge_is_asked_for_a_form_and_has_room_to_reason(server):
    server.answer = lambda _: "<think>Rating: 1? No, 2 slips.</think>\nRating: 4"
    assert ratings(server, numbered(1)) == [4]
    assert '"Rating: N"' in server.prompts[0] and "max_tokens" not in server.bodies[0]


@pytest.mark.parametrize(
    "answer",
    [(200, reply("As GPT-4 I cannot rate.")), (200, reply(None, "length")), (200, reply("<think>4")),
     (200, reply("4", "content_filter")), (400, error("Filtered", "content_filter"))],
)  # fmt: skip
def test_a_reply_without_a_rating_is_missing_and_is_not_cached(answer, server):
    server.answer = lambda prompt: answer if "Text 1." in prompt else "4"
    with pytest.warns(UserWarning, match="1 of 3 summaries have no rating; for 'd1'"):
        assert ratings(server, numbered(3)) == [4, None, 4]
    server.answer = lambda _: "2"
    assert ratings(server, numbered(3)) == [4, 2, 4]


@pytest.mark.parametrize("body", [reply("4", "abort"), '{"choices": []}'])
def test_a_servers_failure_is_no_missing_rating(body, server):
    server.answer = lambda prompt: (200, body) if "Text 1." in prompt else "4"
    with pytest.raises(sumlab.InputError, match="document 'd1'"):
        ratings(server, numbered(3))


@pytest.mark.parametrize("body", [reply(None, "length"), reply("It is fine.")])
def test_a_judge_stops_when_its_first_replies_give_no_rating(body, server):
    server.answer = lambda _: (200, body)
    with pytest.raises(sumlab.InputError, match="none of the first 5 replies"):
        ratings(server, numbered(40), concurrency=16)
    assert len(server.prompts) == 5 and not cached_files()


def test_a_source_that_was_cut_gets_no_rating(server):
    documents = [*(Document(str(k), [f"river{k} " * 3000]) for k in range(5)), *numbered(1)]
    server.answer = lambda prompt: (200, reply("5", tokens=(min(len(prompt), 2050), 1)))
    with pytest.warns(UserWarning, match="read only 2,050 tokens"):
        assert ratings(server, documents) == [None] * 5 + [5]
    with pytest.warns(UserWarning, match="`input_words` would cut"):
        assert ratings(server, documents, input_words=100) == [None] * 5 + [5]
    assert len(server.prompts) == 6

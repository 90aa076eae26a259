"""English is assumed only of texts that keep their letters as English. All are model-written."""

import pandas as pd
import pytest

import samples
import sumlab
from samples import write
from workflows import Project

FOREIGN = [
    "Chị mở cửa sổ.",
    "Chị Mở Cửa Sổ",
    "Мост открыли в 1998 году.",
    "桥在1998年开通。",
    "Die Brücke wurde für Züge geöffnet.",
    "La rivière a débordé.",
]
ENGLISH = [
    "Zoë sang in Malmö.",
    "The café on the square has closed.",
    "Doses of 5 μg raised TNF-α.",
    "It’s “done” — for €5 or ½ of it.",
    "α = 0.0500",
    "The sign of the town reads Москва.",
]


@pytest.mark.parametrize("text", FOREIGN)
@pytest.mark.filterwarnings("ignore:.*tokens are left")
def test_every_door_refuses_another_language_until_one_is_stated(text, tmp_path, sumlab_command):
    path = write(tmp_path / "a.txt", text)
    corpus = samples.write_jsonl(tmp_path / "a.jsonl", [{"text": text, "summary": text}])
    rated = pd.DataFrame([{"id": 1, "system": "a", "summary": text, "references": text, "good": 1}])
    for call in (
        lambda **given: sumlab.rouge(text, text, **given),
        lambda **given: sumlab.find_topline([text], text, 20, **given),
        lambda **given: sumlab.correlate(rated, ["rouge1"], **given),
    ):
        with pytest.raises(sumlab.InputError, match="`language`"):
            call()
        call(language="en")
    for command in (
        ["compare", path, "--gold", path],
        ["rouge", path, path],
        ["topline", corpus, "--words", 9],
    ):
        code, _, err = sumlab_command(*command)
        assert code == 2 and err.count("--language") == 1
        assert sumlab_command(*command, "--language", "other")[0] == 0


@pytest.mark.parametrize("text", ENGLISH)
def test_english_with_a_few_names_and_symbols_goes_on(text):
    assert sumlab.rouge(text, text)["rouge1"]["f1"] == 1


def test_one_foreign_text_among_english_ones_is_enough(tmp_path):
    path = write(tmp_path / "a.txt", "\n".join([*ENGLISH * 20, FOREIGN[2]]))
    with pytest.raises(sumlab.InputError, match="'Мост'"):
        sumlab.compare([path], path)


@pytest.mark.parametrize("short", ["Привет мир", "是", "Мост, 1998", "Ｈｅｌｌｏ"])
def test_a_reference_that_would_lose_all_its_letters_is_enough(short, tmp_path):
    texts = ["The dam and the bridge broke.", "The crews of the town came.", short]
    path = write(tmp_path / "a.txt", "\n".join(texts))
    for call in (
        lambda: sumlab.compare([path], path),
        lambda: sumlab.rouge(texts[0], texts),
        lambda: sumlab.find_topline(texts[:2], texts, 20),
    ):
        with pytest.raises(sumlab.InputError, match="`language`"):
            call()
    scores = sumlab.compare([path], path, language="other").set_index("metric")
    assert scores.value["rouge1_f1"] == 1


def test_one_pair_is_judged_by_both_its_texts():
    assert (
        sumlab.rouge("A café closed.", "The shop of the town closed.")["rouge1"]["precision"]
        == 1 / 3
    )


def test_a_study_stops_at_its_corpus(tmp_path):
    project = Project.tiny(tmp_path)
    rows = [{"text": f"The dam of the town broke {k}.", "summary": "It broke."} for k in range(3)]
    samples.write_jsonl(tmp_path / "corpus.jsonl", [*rows, {"text": "Hi.", "summary": "Привет"}])
    done = project.run(check=False)
    assert done.returncode and "Name its `language`" in done.stdout
    stated = samples.study({"corpus": {"path": str(tmp_path / "corpus.jsonl")}, "language": "en"})
    assert "assumes_english" not in stated.source.settings

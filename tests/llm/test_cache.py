"""A cache that several processes and users share."""

import errno
import os
import stat
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import sumlab
from servers import cached_files, generated, numbered
from sumlab.core import cache


def test_two_processes_send_each_request_once(server):
    both_have_counted = threading.Event()
    server.answer = lambda prompt: both_have_counted.wait() and prompt
    code = f"""
import sumlab
documents = [sumlab.Document(str(k), [f"Text {{k}}."]) for k in range(24)]
found = sumlab.summarize(documents, "generate", model="m", base_url="{server.url}", prompt="{{text}}")
assert [each.text for each in found] == [each.sentences[0] for each in documents]
"""
    command = [sys.executable, "-c", code]
    both = [subprocess.Popen(command, stderr=subprocess.PIPE, text=True) for _ in range(2)]
    counts = [process.stderr.readline() for process in both]
    both_have_counted.set()
    for process in both:
        process.communicate()
    assert all("24 new requests" in line for line in counts)
    assert [process.returncode for process in both] == [0, 0]
    assert len(server.prompts) == 24 == len(cached_files())


def test_a_read_only_cache_is_read_but_nothing_is_bought_for_it(server, monkeypatch):
    generated(server, numbered(2))
    usual_open = Path.open

    def open_read_only(path, mode="r", *more, **options):
        """Modes would not hold back a test that runs as root."""
        if "r" not in mode and path.is_relative_to(cache.folder()):
            raise OSError(errno.EROFS, "Read-only file system")
        return usual_open(path, mode, *more, **options)

    monkeypatch.setattr(Path, "open", open_read_only)
    assert generated(server, numbered(2)) == ["Text 0.", "Text 1."]
    with pytest.raises(sumlab.InputError, match=r"could not be kept.*Read-only.*SUMLAB_CACHE"):
        generated(server, numbered(3))
    with pytest.raises(sumlab.InputError, match="could not be kept"):
        cache.cached("key", lambda: pytest.fail("it paid"))
    assert len(server.prompts) == 2


def test_files_and_folders_follow_the_umask(server):
    before = os.umask(0o002)
    try:
        generated(server, numbered(1))
    finally:
        os.umask(before)
    modes = {(p.is_dir(), stat.S_IMODE(p.stat().st_mode)) for p in cache.folder().rglob("*")}
    assert modes == {(True, 0o775), (False, 0o664)}

"""Running the examples in docstrings."""

import doctest


def check_examples_of(thing):
    """They must exist, and print what they say."""
    runner, report = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS), []
    for test in doctest.DocTestFinder().find(thing, globs={}):
        runner.run(test, out=report.append)
    assert runner.tries and not runner.failures, "".join(report)

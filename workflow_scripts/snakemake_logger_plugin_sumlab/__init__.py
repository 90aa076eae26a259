"""One progress bar in place of Snakemake's log: `snakemake --logger sumlab`."""

import logging
import sys

from snakemake_interface_logger_plugins.base import LogHandlerBase

# The rate is the mean so far: jobs differ too much for the latest ones to say what is left.
LAYOUT = "{desc:<20} {percentage:3.0f}% |{bar}| {elapsed}, about {remaining} left"
# These follow the line of a job that failed, and add nothing to it.
AFTER_A_FAILURE = ("Exiting because a job execution failed", "At least one job did not complete")


class LogHandler(LogHandlerBase):
    writes_to_stream = True
    writes_to_file = has_formatter = needs_rulegraph = False
    has_filter = True

    def __post_init__(self) -> None:
        from tqdm import tqdm  # every Snakemake loads its plug-ins, also one that lacks this

        self.bar = tqdm(desc="planning", total=1, bar_format=LAYOUT, smoothing=0, disable=None)

    def emit(self, record: logging.LogRecord) -> None:
        event = vars(record)
        if event.get("event") == "job_error":
            lines = [f"Stopped at {event['rule_name']}.", event.get("rule_msg")]
            lines += [f"See {log}" for log in event.get("log", ())]
            self.bar.write(" ".join(filter(None, lines)), sys.stderr)
        elif record.levelno >= logging.ERROR:
            if not any(words in str(record.msg) for words in AFTER_A_FAILURE):
                self.bar.write(self.format(record), sys.stderr)
        elif event.get("event") == "progress":
            self.bar.total = event["total"]
            self.bar.update(event["done"] - self.bar.n)
            if event["done"] == event["total"]:
                self.bar.close()  # the run's table follows
        elif str(record.msg).startswith("Nothing to be done"):
            self.bar.leave = False
            self.bar.close()
        elif event.get("event") == "job_info":
            self.bar.set_description_str(event["rule_name"].replace("_", " "))

"""The report: one offline page, with its tables and plots as files beside it."""

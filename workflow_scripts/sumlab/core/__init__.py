"""What every other package builds on: documents, errors, tables, random streams and jobs."""

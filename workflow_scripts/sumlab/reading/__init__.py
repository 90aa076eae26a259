"""The files that users bring: tables of records, folders of texts, papers and citances."""

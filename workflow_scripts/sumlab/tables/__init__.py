"""What a study stores: its Parquet tables with their schemas, its models, and their migrations."""

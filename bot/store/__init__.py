"""SQLite, which is both the record and the queue. Each module holds the queries of one subject."""

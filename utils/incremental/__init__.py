"""A property test of incremental builds; utils/check_incremental.py runs it."""

"""The rows that --roc puts in place of the usual ones."""

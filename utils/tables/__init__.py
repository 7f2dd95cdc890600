"""Reads, derives and writes the mapping tables under lib/Mappings/."""

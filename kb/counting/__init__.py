"""Exact model counting, with and without weights."""

"""Caves in files: our own pictures, and other courses' formats."""

"""Simulated example events, with made-up players."""

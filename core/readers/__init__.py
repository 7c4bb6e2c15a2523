"""Readers of users' files: one a kind."""

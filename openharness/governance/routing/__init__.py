"""Advice on how much care a request needs. It enforces nothing."""

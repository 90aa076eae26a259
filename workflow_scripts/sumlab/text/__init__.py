"""Turning bytes into text, and text into sentences and words."""

"""Probing, decoding and sampling video."""

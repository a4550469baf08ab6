"""Stands for a PyCUDA program."""

LOOKUP = "module.get_texref('image')"

"""Trains the editor method's models; docs/editor-training.md gives the steps."""

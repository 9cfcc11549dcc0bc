"""The swap test's widgets."""

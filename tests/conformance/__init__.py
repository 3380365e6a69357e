"""Judges `whittle eval` by other projects' suites: `python -m tests.conformance --help`."""

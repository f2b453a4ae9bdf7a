"""Runs the benchmark and prints its table: `make bench ARGS=--help`."""

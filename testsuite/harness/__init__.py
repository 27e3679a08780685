"""The machinery behind run_tests.py and run_benchmarks.py."""

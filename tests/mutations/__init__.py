"""The bugs that the checker's suite must expose.

scripts/make_suite.py chooses the suite against them, and tests/check/ verifies the result.
"""

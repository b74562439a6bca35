"""What `check` and `check_all` return. Imports run one way:

reports → html → text → data
reports → migration → data
"""

from .data import Diagnosis, Edit, Example, Failure, Finding, Kind, Trouble
from .reports import Report, Reports

# The pickles of 0.1 look for their classes here.
__all__ = [
    "Diagnosis",
    "Edit",
    "Example",
    "Failure",
    "Finding",
    "Kind",
    "Report",
    "Reports",
    "Trouble",
]

"""`python -m tests.benchmarks [NAME...]`, which `make bench` runs."""

import sys

from tests.benchmarks.runner import main

sys.exit(not main())

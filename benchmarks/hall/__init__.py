"""A simulated hall on loopback: `python -m benchmarks.hall`. Start reading in `scenarios.py`."""

"""Synthesises every recording that the box plays. No sample comes from anywhere else."""

"""For whoever builds a box: wiring plans, checks and measurements."""

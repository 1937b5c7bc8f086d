"""The parts of `traffic_audit`. They import nothing from the product, to share none of its faults."""

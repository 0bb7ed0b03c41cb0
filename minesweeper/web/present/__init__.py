"""Turning games into what templates show: cells, words and charts."""

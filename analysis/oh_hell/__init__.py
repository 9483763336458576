"""Simulation and advice for Oh Hell."""

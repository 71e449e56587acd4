"""Backtests: would a check have caught a topic's findings, and how quiet is it elsewhere?"""

"""Seamanship: keeping clear of land and of other ships."""

"""Labels the SQL that a Python process sends to Augur's proxy with its test, request and source lines."""

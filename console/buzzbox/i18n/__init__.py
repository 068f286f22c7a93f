"""The languages that the box speaks: their catalogues, and how their scripts are set."""

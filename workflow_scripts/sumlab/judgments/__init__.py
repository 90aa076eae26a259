"""People's ratings of summaries: reading and collecting them, and testing metrics against them."""

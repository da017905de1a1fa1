"""Sites that are better read through an API or at another address."""

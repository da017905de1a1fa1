"""Language, terms, sentences, dates, numbers and budgets. Pure functions of strings."""

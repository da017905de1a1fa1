"""From a question to evidence: plan queries, read pages, choose passages."""

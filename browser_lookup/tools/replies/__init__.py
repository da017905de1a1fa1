"""The one place that words, cleans and sizes what a model or a person reads."""

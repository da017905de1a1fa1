"""Office files and e-books, which are ZIP packages of XML. They are read in the child process."""

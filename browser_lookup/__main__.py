from browser_lookup.cli.main import main

main()

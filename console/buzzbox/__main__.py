from buzzbox.cli.main import main

main()

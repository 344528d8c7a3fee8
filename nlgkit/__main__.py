from nlgkit.cli import main

main()

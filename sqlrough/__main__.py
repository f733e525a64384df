from sqlrough.cli import main

main()

from sumlab.cli import main

main()

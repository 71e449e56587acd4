from thrice.cli import main

main()

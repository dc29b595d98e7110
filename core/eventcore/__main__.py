"""`python -m eventcore`."""

from eventcore._cli import main

if __name__ == "__main__":
    main()

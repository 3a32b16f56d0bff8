#!/usr/bin/env python3
from snapsite.cli import main

if __name__ == "__main__":
    main()

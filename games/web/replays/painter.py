"""A program of its own: SVG in, PNG out. resvg holds the interpreter while it draws, and the tables would wait."""

import os
import sys

import resvg_py

if __name__ == "__main__":
    os.nice(10)
    svg = sys.stdin.buffer.read().decode()
    sys.stdout.buffer.write(resvg_py.svg_to_bytes(svg_string=svg, font_files=sys.argv[1:], skip_system_fonts=True))

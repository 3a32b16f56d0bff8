"""From the list that somebody pasted or saved to a grid: `encodings` or `workbooks`, then `separators`, then `draft`.

No step picks between two readings. It raises a `Question`, or leaves a doubt in the draft for the grid to show.
"""
